// Files in and out: dropping and opening models, saving pictures, and copying the command.
import { canvas, element, input } from "./elements.js";
import { call, inflate } from "./engine.js";
import { finishPicture } from "./screen.js";
import { fileStem } from "./view.js";

/** The name, a NUL, and the unpacked content. @param {File} file */
async function fileRecord(file) {
  const gzipped = /\.gz$/i.test(file.name);
  const content = gzipped ? await inflate(file, "gzip").catch(() => null) : file;
  if (!content) throw new Error(`${file.name}: the gzip data is damaged`);
  return new Uint8Array(await new Blob([file.name, "\0", content]).arrayBuffer());
}

/**
 * A scene or a model, with the others as the meshes and materials that it may name.
 * @param {File[]} files @returns {import("./view.js").Scene}
 */
function sceneOfFiles(files) {
  const { name } =
    files.find((file) => /\.scene(\.gz)?$/i.test(file.name)) ??
    files.find((file) => /\.(obj|stl|ply)(\.gz)?$/i.test(file.name)) ??
    files[0];
  /** Kept, since a file may change or go before its scene is chosen again. */
  const records = Promise.all(files.map(fileRecord));
  const open = async () => {
    for (const record of await records) call("add_file", record);
    try {
      return call("open_file", name);
    } finally {
      call("forget_files");
    }
  };
  return { path: name, typed: [], open };
}

/** @param {Blob} content @param {string} extension */
function download(content, extension) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), {
    href,
    download: `${fileStem()}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function copyCommand() {
  finishPicture();
  // Where the browser withholds the clipboard, the command is left selected for copying by hand.
  getSelection()?.selectAllChildren(element("command"));
  await navigator.clipboard.writeText(element("command").textContent);
  getSelection()?.removeAllRanges();
  element("copy").textContent = "Copied";
  setTimeout(() => (element("copy").textContent = "Copy command"), 1500);
}

/** @param {(scene: import("./view.js").Scene) => void} onOpen */
export function watchFiles(onOpen) {
  /** @param {FileList | null | undefined} files */
  const take = (files) => files?.length && onOpen(sceneOfFiles([...files]));
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer?.files);
  };
  document.ondragover = document.ondragleave = document.ondrop = onDrag;
  element("open").onclick = () => input("chosen-files").click();
  input("chosen-files").onchange = () => {
    take(input("chosen-files").files);
    input("chosen-files").value = "";
  };
  element("copy").onclick = copyCommand;
  element("save-png").onclick = () => {
    finishPicture();
    canvas.toBlob((png) => png && download(png, "png"));
  };
  element("save-svg").onclick = () => {
    finishPicture();
    download(new Blob([call("draw_svg")], { type: "image/svg+xml" }), "svg");
  };
}
