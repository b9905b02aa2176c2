// The slider and the button that step through the paint order.
import { element, input } from "./elements.js";
import { repaint } from "./screen.js";
import { view } from "./view.js";

const PLAY_SECONDS = 10;
const LEAST_FACES_A_SECOND = 2;
const TINTED_SHARE = 0.01;

let playRequest = 0;

/** @param {number} step */
function showStep(step) {
  input("step").valueAsNumber = step;
  const [done, all] = [step, view.triangles].map((count) => count.toLocaleString("en"));
  element("step-count").textContent = `${done} of ${all} faces`;
}

/** @param {number} step */
function goToStep(step) {
  const finished = step === view.triangles;
  view.options.set("step", finished ? "all" : String(step));
  view.options.set("marked", String(finished ? 0 : Math.ceil(view.triangles * TINTED_SHARE)));
  // Only a scene that began part way needs telling that it is finished.
  if (finished && view.firstStep === step)
    ["step", "marked"].forEach((name) => view.options.delete(name));
  showStep(step);
  repaint();
}

function pause() {
  cancelAnimationFrame(playRequest);
  playRequest = 0;
  element("play").textContent = "Play";
}

function play() {
  const first = input("step").valueAsNumber % view.triangles || 0;
  const facesAMs = Math.max(view.triangles / PLAY_SECONDS, LEAST_FACES_A_SECOND) / 1000;
  const start = performance.now();
  const advance = () => {
    const step = Math.min(
      first + Math.floor((performance.now() - start) * facesAMs),
      view.triangles,
    );
    if (step !== input("step").valueAsNumber) goToStep(step);
    if (step < view.triangles) playRequest = requestAnimationFrame(advance);
    else pause();
  };
  element("play").textContent = "Pause";
  advance();
}

export function finishSteps() {
  pause();
  goToStep(view.triangles);
}

export function resetSteps() {
  pause();
  input("step").max = String(view.triangles);
  showStep(view.firstStep);
}

export function watchSteps() {
  element("play").onclick = () => (playRequest ? pause() : play());
  input("step").oninput = () => {
    pause();
    goToStep(input("step").valueAsNumber);
  };
}
