import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "../../tools/web/browser.js";
import { BEACH, CUBE, expectChanges, expectSameAsCommand, numbersOf, pixelsOf } from "./helpers.js";

const FROM_THE_FRONT = [CUBE, "--eye", "0,0,9", "--target", "0,0,0"];

/** @param {import("./helpers.js").Page} page @param {number} right @param {number} down */
async function dragBy(page, right, down) {
  await page.mouse.move(300, 450);
  await page.mouse.down();
  await page.mouse.move(300 + right, 450 + down, { steps: 3 });
  await page.mouse.up();
}

test("a drag turns the scene the way that the hand goes, at the same distance", async () => {
  const page = await openPage(FROM_THE_FRONT);
  await expectChanges(page, () => dragBy(page, 80, 40));
  const [x, y, z] = await numbersOf(page, "eye");
  assert.ok(x < 0 && y > 0);
  assert.ok(Math.abs(Math.hypot(x, y, z) - 9) < 1e-3);
  assert.deepEqual(await numbersOf(page, "target"), [0, 0, 0]);
});

test("with Shift, the target's plane follows the hand", async () => {
  const page = await openPage([...FROM_THE_FRONT, "--fov", "90"]);
  await page.keyboard.down("Shift");
  await expectChanges(page, () => dragBy(page, 60, 0));
  const [, height] = await numbersOf(page, "size");
  const [x, y] = await numbersOf(page, "target");
  assert.ok(Math.abs(x + (60 / height) * 18) < 1e-3 && y === 0);
});

test("the wheel zooms in, and the reset goes back", async () => {
  const page = await openPage([
    CUBE,
    "--projection",
    "orthographic",
    "--azimuth",
    "10",
    "--zoom",
    "0.8",
  ]);
  const first = await expectSameAsCommand(page);
  await page.hover("#picture");
  await page.mouse.wheel(0, -400);
  await page.locator("#command", { hasText: "--eye" }).waitFor();
  assert.ok((await numbersOf(page, "zoom"))[0] > 1);
  await expectSameAsCommand(page);
  await page.click("#reset-view");
  assert.ok(first.equals(await pixelsOf(page)));
});

test("a page that opens on a named view turns away from it, and so does its command", async () => {
  const page = await openPage([CUBE, "--view", "front"]);
  await page.focus("#picture");
  await expectChanges(page, () => page.keyboard.press("ArrowLeft"));
});

test("keys orbit, pan, zoom and reset, from the first stop of Tab", async () => {
  const page = await openPage([BEACH]);
  const first = await pixelsOf(page);
  await page.keyboard.press("Tab");
  const keys = ["ArrowLeft", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowUp", "+", "-", "0"];
  await expectChanges(page, ...keys.map((key) => () => page.keyboard.press(key)));
  assert.ok(first.equals(await pixelsOf(page)));
});

test("the beach's camera stays above the sand, however it is dragged, panned or zoomed", async () => {
  const page = await openPage([BEACH, "--samples", "1"]);
  const eyeHeight = async () => {
    const [[, eye], [, target], [zoom]] = await Promise.all(
      ["eye", "target", "zoom"].map((name) => numbersOf(page, name)),
    );
    return target + (eye - target) / zoom;
  };
  await dragBy(page, 0, -250);
  assert.ok((await eyeHeight()) > 0.3 && (await eyeHeight()) < 1);
  assert.deepEqual(await numbersOf(page, "target"), [0, 1.95, 0]);
  for (let i = 0; i < 6; i++) await page.keyboard.press("-");
  assert.ok((await eyeHeight()) > 0.3);
  await page.keyboard.down("Shift");
  await dragBy(page, 0, -250);
  assert.ok((await eyeHeight()) > 0.3);
});

test("a model that is seen from outside can be seen from beneath", async () => {
  const page = await openPage([CUBE]);
  await dragBy(page, 0, -250);
  assert.ok((await numbersOf(page, "eye"))[1] < -2);
});

test("slow drafts grow cheaper, and the finished picture is whole", async () => {
  const page = await openPage([BEACH, "--samples", "1"]);
  const widths = await page.evaluate(async () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#picture"));
    const { now } = performance;
    let lag = 0;
    performance.now = () => now.call(performance) + (lag += 20);
    // The page learns how slow it is from a finished picture.
    document.querySelector("#style")?.dispatchEvent(new Event("change"));
    const seen = [];
    for (let frame = 0; frame < 12; frame++) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
      await new Promise(requestAnimationFrame);
      seen.push(canvas.width);
    }
    return seen;
  });
  assert.deepEqual([...new Set(widths)], [610, 427, 305]);
  await expectSameAsCommand(page);
});
