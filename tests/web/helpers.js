// What the page's tests share.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after, afterEach } from "node:test";
import { browser, PNG, rest, scratch, shell } from "../../tools/web/browser.js";

/** @typedef {import("../../tools/web/browser.js").Page} Page */

export const BEACH = "models/beach.scene";
export const CUBE = "models/lessons/colored-cube.scene";

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

/** @param {string} name @param {string | Buffer} content */
export function writeScratch(name, content) {
  writeFileSync(scratch(name), content);
  return scratch(name);
}

/** @param {Page} page @param {string} selector */
export const textOf = async (page, selector) => String(await page.textContent(selector));

/** @param {Page} page */
export async function commandOf(page) {
  await rest(page);
  return textOf(page, "#command");
}

/** The numbers that the page's command gives an option. @param {Page} page @param {string} name */
export async function numbersOf(page, name) {
  const words = (await commandOf(page)).split(" ");
  assert.ok(words.includes(`--${name}`), `no --${name} in ${words}`);
  return words[words.indexOf(`--${name}`) + 1].split(/[,x]/).map(Number);
}

/** @param {Page} page */
export async function pixelsOf(page) {
  await rest(page);
  const url = await page.evaluate(() => String(document.querySelector("canvas")?.toDataURL()));
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64")).data;
}

/** Runs the page's command with more words. @param {Page} page @param {string} words */
export async function runCommandOf(page, words, folder = ".") {
  return shell(`cd "$1" && ${await commandOf(page)} -o - ${words}`, folder);
}

/** Returns the pixels. @param {Page} page */
export async function expectSameAsCommand(page, folder = ".") {
  const expected = PNG.sync.read(await runCommandOf(page, "--format png", folder)).data;
  assert.ok(expected.equals(await pixelsOf(page)), `other pixels than ${await commandOf(page)}`);
  return expected;
}

/**
 * Expects each action to change the picture, to what the page's command then gives.
 * @param {Page} page @param {(() => Promise<unknown>)[]} actions
 */
export async function expectChanges(page, ...actions) {
  let before = await pixelsOf(page);
  for (const act of actions) {
    await act();
    const now = await expectSameAsCommand(page);
    assert.ok(!now.equals(before), `no change from ${await commandOf(page)}`);
    before = now;
  }
}

/** Waits for the page to name one of the files, as its scene or in a message. @param {Page} page @param {string[]} paths */
export async function drop(page, ...paths) {
  const files = paths.map((path) => ({ name: basename(path), bytes: [...readFileSync(path)] }));
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of dropped)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  const hasText = new RegExp(files.map(({ name }) => name).join("|"));
  await page.locator("#command, #message").filter({ hasText }).first().waitFor();
}
