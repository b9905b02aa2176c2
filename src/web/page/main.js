// Starting up, and the menu of scenes.
import { inspect, resetControls, watchControls } from "./controls.js";
import { element, menu, notify } from "./elements.js";
import { call, startEngine, unpack } from "./engine.js";
import { watchFiles } from "./files.js";
import { watchGestures } from "./gestures.js";
import { fitToStage, repaint, repaintAfresh } from "./screen.js";
import { resetSteps, watchSteps } from "./steps.js";
import { fileStem, openView } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @type {Scene[]} */
const scenes = [];

/** @param {Scene} scene */
function listScene(scene) {
  scenes.push(scene);
  menu("scene").add(
    new Option(
      scene.path
        .replace(/\.scene$/, "")
        .split("/")
        .slice(-2)
        .join(" / "),
    ),
  );
}

/** A scene that fails to open leaves the one before it showing. @param {Scene} scene */
async function showScene(scene) {
  await openView(scene);
  if (!scenes.includes(scene)) listScene(scene);
  menu("scene").selectedIndex = scenes.indexOf(scene);
  document.title = `${fileStem()} · painter`;
  resetControls();
  resetSteps();
  fitToStage();
  repaintAfresh();
  notify(call("warnings").trim());
}

// Whatever the library refuses is thrown, and ends here.
addEventListener("error", (event) => notify(event.error?.message ?? event.message));
addEventListener("unhandledrejection", (event) => notify(event.reason.message));
element("dismiss").onclick = () => notify("");

/** @type {{ engine: string, scenes: (Omit<Scene, "open"> & { snapshot: string })[] }} */
const data = JSON.parse(element("data").textContent);
await startEngine(data.engine);
for (const { snapshot, ...scene } of data.scenes)
  listScene({ ...scene, open: async () => call("open_snapshot", await unpack(snapshot)) });
menu("scene").onchange = () => showScene(scenes[menu("scene").selectedIndex]);
await showScene(scenes[0]);

watchControls();
watchSteps();
watchGestures(inspect);
watchFiles(showScene);
new ResizeObserver(() => fitToStage() && repaint()).observe(element("stage"));
