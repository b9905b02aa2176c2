// The mouse, fingers and keys on the picture.
import { canvas, element } from "./elements.js";
import { repaint } from "./screen.js";
import { steer, view } from "./view.js";

const DEGREES_A_HEIGHT = 150;
const CLICK_SLACK_PX = 4;

/** @param {import("./view.js").Motion} motion */
function moveCamera(motion) {
  steer(motion);
  repaint();
}

/** In heights of the picture. @param {number} right @param {number} down @param {boolean} pan */
function drag(right, down, pan) {
  moveCamera(
    pan ? { right, down } : { turn: -right * DEGREES_A_HEIGHT, raise: down * DEGREES_A_HEIGHT },
  );
}

function resetCamera() {
  view.camera.clear();
  repaint();
}

/** @param {PointerEvent} a @param {PointerEvent} b */
function gap(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/** @param {(x?: number, y?: number) => void} onClick Takes shares of the width and height. */
function watchPointers(onClick) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let dragged = false;
  canvas.onpointerdown = (event) => {
    if (event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    dragged = pointers.set(event.pointerId, event).size > 1;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (!dragged && gap(last, event) < CLICK_SLACK_PX)) return;
    dragged = true;
    pointers.set(event.pointerId, event);
    const right = (event.clientX - last.clientX) / canvas.clientHeight;
    const down = (event.clientY - last.clientY) / canvas.clientHeight;
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return drag(right, down, event.shiftKey || event.buttons === 4);
    const magnify = (gap(event, other) + 1) / (gap(last, other) + 1);
    moveCamera({ magnify, right: right / 2, down: down / 2 });
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && !dragged)
      onClick(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight);
  };
}

/** @param {Parameters<typeof watchPointers>[0]} onClick */
export function watchGestures(onClick) {
  watchPointers(onClick);
  element("reset-view").onclick = resetCamera;
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
    moveCamera({ magnify: Math.exp(-pixels / (event.ctrlKey ? 100 : 800)) });
  };
  canvas.onkeydown = (event) => {
    const stride = 5 / DEGREES_A_HEIGHT;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => drag(-stride, 0, event.shiftKey),
      ArrowRight: () => drag(stride, 0, event.shiftKey),
      ArrowUp: () => drag(0, -stride, event.shiftKey),
      ArrowDown: () => drag(0, stride, event.shiftKey),
      "+": () => moveCamera({ magnify: 1.1 }),
      "=": () => moveCamera({ magnify: 1.1 }),
      "-": () => moveCamera({ magnify: 1 / 1.1 }),
      0: resetCamera,
      " ": () => element("play").click(),
      Enter: () => onClick(),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  };
}
