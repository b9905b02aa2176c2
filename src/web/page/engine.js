// The library, compiled to WebAssembly. src/web/engine.h tells how it is called.

/** @param {Blob} packed @param {CompressionFormat} format */
export async function inflate(packed, format) {
  const stream = packed.stream().pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} base64 */
export function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return inflate(new Blob([bytes]), "deflate");
}

/** @type {Record<string, (...numbers: number[]) => number>} */
let functions;
/** @type {WebAssembly.Memory} */
let memory;

/** @param {string} packed */
export async function startEngine(packed) {
  // The C library imports a few system calls, and copes with their absence.
  const ENOSYS = 52;
  const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => ENOSYS }) };
  const { exports } = (await WebAssembly.instantiate(await unpack(packed), imports)).instance;
  functions = /** @type {typeof functions} */ (exports);
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  functions._initialize();
}

/** Lasts until the next call. @param {number} address @param {number} size */
export function bytesAt(address, size) {
  return new Uint8ClampedArray(memory.buffer, address >>> 0, size);
}

/**
 * Returns the reply, or throws the library's message.
 * @param {string} name @param {string | Uint8Array} input @param {number[]} numbers
 */
export function call(name, input = "", ...numbers) {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  const inbox = functions.inbox(bytes.length);
  if (!inbox) throw new Error("out of memory");
  bytesAt(inbox, bytes.length).set(bytes);
  if (!functions[name](...numbers)) throw new Error(call("last_error"));
  return new TextDecoder().decode(bytesAt(functions.reply_start(), functions.reply_size()));
}

/** @param {string} reply */
export function lines(reply) {
  return reply.split("\n").filter(Boolean);
}

/** @param {string} reply */
export function rows(reply) {
  return lines(reply).map((line) => line.split("\t"));
}
