// The open scene, and what the reader has changed in it: as the address holds that, as the engine
// takes it, and as a command.
import { call, lines, rows } from "./engine.js";

/**
 * @typedef {object} Scene
 * @property {string} path
 * @property {string} group The heading that it has in the menu.
 * @property {string} title
 * @property {[name: string, value: string | null][]} typed What "painter view" was given.
 * @property {() => Promise<Uint8Array>} snapshot
 * @property {string[]} [warnings]
 * @property {import("./dropped.js").Dropped[]} [files] If it was dropped: itself, then the others.
 * @property {string} [id] What the address calls it.
 * @property {Map<string, string>} [settings] Kept while other scenes are looked at.
 */

/** The eye is first, since it forgets the zoom. */
export const CAMERA = ["eye", "target", "zoom"];
export const OPTIONS = [
  ...CAMERA,
  ...["up", "style", "order", "edges", "lighting", "shading", "palette"],
  ...["shadows", "show-cuts", "step", "marked"],
];

export const view = {
  scene: /** @type {Scene} */ ({}),
  /**
   * Options by their names; "marks", "compare" and "wipe"; "light-N", "turn" and "raise"; and
   * "move:NAME". @type {Map<string, string>}
   */
  settings: new Map(),
  /** The settings that it opens with. @type {[string, string][]} */
  firstSettings: [],
  opensPartWay: false,
  shape: 1,
  size: "1x1",
  distance: 1,
  note: "",
  /** What `move` calls each object. @type {string[]} */
  objects: [],
};

/** Those that the engine's scene has. @type {string[]} */
let statements = [];

/** @param {Scene} scene @param {Uint8Array} snapshot */
export function openView(scene, snapshot) {
  const [shape, distance, note, order] = rows(call("open_snapshot", snapshot))[0];
  call("forget_fault");
  statements = [];
  const showsFailure = order && !scene.typed.some(([name]) => name === "order");
  view.firstSettings = showsFailure ? Object.entries({ order, compare: "beside" }) : [];
  view.settings = scene.settings ??= new Map(view.firstSettings);
  view.objects = [...new Set(lines(call("objects")))];
  view.opensPartWay = controlStates().step.value !== "all";
  Object.assign(view, { scene, note, shape: Number(shape), distance: Number(distance) });
}

/** @param {Iterable<[string, string]>} settings */
export function replaceSettings(settings) {
  view.settings = view.scene.settings = new Map(settings);
}

/** @param {RegExp} names */
export function forgetSettings(names) {
  replaceSettings([...view.settings].filter(([name]) => !names.test(name)));
}

/** As of the last `applySettings`. */
export function controlStates() {
  return Object.fromEntries(
    rows(call("controls")).map(([name, value, disabled, reason]) => [
      name,
      { value, disabled: Boolean(disabled), reason },
    ]),
  );
}

function options() {
  const changed = OPTIONS.filter((name) => view.settings.has(name));
  return [...changed.map((name) => [name, String(view.settings.get(name))]), ["size", view.size]];
}

export const LIGHT_SETTINGS = /^(light-\d+|turn|raise)$/;

function lightStatements() {
  if (![...view.settings.keys()].some((name) => LIGHT_SETTINGS.test(name))) return [];
  const settings = lines(call("lights")).map((_, i) => view.settings.get(`light-${i}`) ?? "");
  const swing = ["turn", "raise"].map((name) => Number(view.settings.get(name) ?? 0));
  return lines(call("light_statements", settings.join("\n"), ...swing));
}

/** @param {string} name */
function quoteForScene(name) {
  return /^[\w/-]+$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

function moveStatements() {
  return [...view.settings]
    .filter(([name]) => name.startsWith("move:"))
    .map(([name, shift]) => `move ${quoteForScene(name.slice("move:".length))} ${shift}`);
}

const relights = () => statements.some((statement) => statement.startsWith("ambient"));

/** Hands the settings to the engine. @param {Record<string, string>} overrides */
export function applySettings(overrides = {}) {
  const all = [...options(), ...Object.entries(overrides)];
  call("set_options", all.map((setting) => setting.join("\t")).join("\n"));
  const wanted = [...lightStatements(), ...moveStatements()];
  if (wanted.join("\n") === statements.join("\n")) return;
  statements = wanted;
  call("set_statements", statements.join("\n"), Number(relights()));
}

/**
 * Angles are in degrees, and `right` and `down` in heights of the picture.
 * @typedef {{ turn?: number, raise?: number, magnify?: number, right?: number, down?: number }} Motion
 */

/** @param {Motion} motion */
export function steer({ turn = 0, raise = 0, magnify = 1, right = 0, down = 0 }) {
  applySettings();
  for (const [name, value] of rows(call("steer", "", turn, raise, magnify, right, down)))
    view.settings.set(name, value);
}

export function fileStem() {
  return view.scene.path.replace(/^.*\/|\.[^./]*(\.gz)?$/g, "");
}

/** @param {string} word */
function quoteForShell(word) {
  return /^[\w.,/=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A flag takes its value only after "=". @param {(string | null)[]} option */
function wordsOfOption([name, value]) {
  if (value === null || /^on$/i.test(value)) return [`--${name}`];
  return /^off$/i.test(value) ? [`--${name}=off`] : [`--${name}`, value];
}

/** What "painter view" was given, less what the reader has overruled. @param {string[]} changed */
function typedOptionsLeft(changed) {
  const typed = view.scene.typed.filter(([name]) => !changed.includes(name));
  if (!changed.includes("eye")) return typed;
  // The command would turn and zoom the eye by these, wherever they stand.
  return typed
    .filter(([name]) => !["azimuth", "elevation", "zoom"].includes(name))
    .map((option) => (option[0] === "view" ? ["projection", "orthographic"] : option));
}

/** As of the last `applySettings`. */
export function commandLine() {
  const changed = options();
  const settings = [
    ...typedOptionsLeft(changed.map(([name]) => name)),
    ...changed,
    ...(relights() ? [["relight", null]] : []),
    ...statements.map((statement) => ["set", statement]),
  ];
  // A model's texture often has the model's own name, and braces would make a pattern.
  const output = `${fileStem().replace(/[{}]/g, "")}-painted.png`;
  const [from, to] = [view.scene.path, output].map((path) => path.replace(/^-(?=.)/, "./-"));
  const words = ["painter", from, ...settings.flatMap(wordsOfOption), "-o", to];
  return words.map(quoteForShell).join(" ");
}
