// The panel: choices, lights, moves, and what a click on the picture finds.
import { element, fillMenu, input, menu } from "./elements.js";
import { call, lines, rows } from "./engine.js";
import { finishPicture, marksAreOn, repaint, repaintAfresh } from "./screen.js";
import { finishSteps } from "./steps.js";
import { applyOptions, applyStatements, steer, view } from "./view.js";

const CHOICES = ["style", "order", "lighting", "palette"];
const LIGHT_SLIDERS = ["ambient", "turn", "raise", "strength"];
const MOVE_SLIDERS = ["move-x", "move-y", "move-z"];

/** What each object is called in the menu. @type {string[]} */
let objectNames = [];

/** Shows each slider's number beside it, and returns them. @param {string[]} ids */
function readSliders(ids) {
  return ids.map(input).map((slider) => {
    const readout = /** @type {Element} */ (slider.nextElementSibling);
    readout.textContent = slider.value + (slider.dataset.unit ?? "");
    return slider.valueAsNumber;
  });
}

/** @param {string[]} ids @param {number[]} values */
function setSliders(ids, values) {
  ids.forEach((id, i) => (input(id).valueAsNumber = values[i]));
  readSliders(ids);
}

/** Returns the ambient level. The default lights depend on the camera and the lighting formula. */
function rememberLights() {
  applyOptions();
  return Number(call("remember_lights"));
}

function showOwnLights() {
  if (view.lights.length === 0) setSliders(LIGHT_SLIDERS, [rememberLights(), 0, 0, 1]);
}

function showMove() {
  setSliders(MOVE_SLIDERS, view.moves.get(menu("object").value) ?? [0, 0, 0]);
}

/** The ray caster neither sorts nor paints. */
function enableForOrder() {
  for (const id of ["play", "step", "marks", "save-svg"])
    input(id).disabled = menu("order").value === "raycast";
}

function listObjects() {
  const objects = rows(call("objects"));
  const isOneModel = objects.every(([name]) => name === objects[0][0]);
  objectNames = objects.map(([name, part]) => (isOneModel && part ? `${name}/${part}` : name));
  fillMenu("object", [...new Set(objectNames)]);
  // Scenes tend to begin with their backdrop, and to end with their subject.
  menu("object").selectedIndex = menu("object").length - 1;
  const step = 10 ** Math.round(Math.log10(view.distance / 200));
  const reach = Math.ceil(view.distance / 2 / step) * step;
  const [min, max, stride] = [-reach, reach, step].map((length) => length.toPrecision(4));
  for (const id of MOVE_SLIDERS) Object.assign(input(id), { min, max, step: stride });
}

/** Makes the panel show the scene that has just been opened. */
export function resetControls() {
  for (const name of CHOICES) {
    const [chosen, words] = rows(call("choices", name))[0];
    fillMenu(
      name,
      words.split("|").filter((word) => word !== "auto"),
    );
    menu(name).value = view.options.get(name) ?? chosen;
  }
  enableForOrder();
  listObjects();
  showMove();
  showOwnLights();
}

/** Takes shares of the width and height. Without them, it takes the largest fault or the middle. */
export function inspect(x = NaN, y = NaN) {
  finishPicture();
  const [object, fault] = rows(call("inspect", "", x, y, Number(marksAreOn())));
  if (object) menu("object").value = objectNames[Number(object[0])];
  showMove();
  element("fault").hidden = !fault;
  if (!fault) return;
  element("fault").classList.remove("outdated");
  const [shown, shownDepth, hidden, hiddenDepth, kind, meaning, cure] = fault;
  element("fault-shown").textContent = `${shown}, centroid depth ${shownDepth}`;
  element("fault-hidden").textContent = `${hidden}, centroid depth ${hiddenDepth}`;
  element("fault-kind").textContent = `${kind}: ${meaning}`;
  element("fault-cure").textContent = cure;
}

function changeScene() {
  applyStatements();
  repaint();
}

function moveLights() {
  if (view.lights.length === 0) rememberLights();
  view.lights = lines(call("light_statements", "", ...readSliders(LIGHT_SLIDERS)));
  changeScene();
}

function moveObject() {
  // Pins a fitted camera, which would otherwise follow the object.
  if (view.camera.size === 0) steer({});
  view.moves.set(menu("object").value, readSliders(MOVE_SLIDERS));
  changeScene();
}

/** @param {string} name */
function choose(name) {
  view.options.set(name, menu(name).value);
  if (menu("order").value === "raycast") finishSteps();
  enableForOrder();
  showOwnLights();
  repaintAfresh();
}

export function watchControls() {
  for (const name of CHOICES) menu(name).onchange = () => choose(name);
  for (const id of LIGHT_SLIDERS) input(id).oninput = moveLights;
  for (const id of MOVE_SLIDERS) input(id).oninput = moveObject;
  input("marks").onchange = repaintAfresh;
  menu("object").onchange = showMove;
  element("reset-lights").onclick = () => {
    view.lights = [];
    changeScene();
    showOwnLights();
  };
  element("reset-moves").onclick = () => {
    view.moves.clear();
    showMove();
    changeScene();
  };
}
