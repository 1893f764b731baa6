// The editor. Gradio runs this with `element` and `server`, after storage.js and panel.js.

const RETRY_MS = 1500;
const PATIENCE_MS = 10000;

const editor = part("editor");
const draft = new StoredText("draft");
const openExample = new StoredText("open-example");
// An example is a page of its own, so opening one leaves the draft alone, and changes to it are kept too.
const pages = [
  { id: "", original: "", stored: draft },
  ...settings.examples.map(({ id, name, text }) => ({
    id, name, original: text, stored: new StoredText(`example.${id}`),
  })),
].map((page) => ({ ...page, text: page.stored.load() || page.original }));
let page = pages[0];
let cleared = "";

// One request at a time, always for the newest text: answers cannot cross, and the last key is never missed.
let asking = false;
async function refresh() {
  if (asking) return;
  asking = true;
  let answered = null;
  while (answered !== editor.value) {
    const text = editor.value;
    const panel = await ask(text);
    if (panel) {
      showPanel(panel);
      answered = text;
    } else {
      showNotice("Lookahead is not answering. Keep writing: the forecast returns when it runs again.");
      answered = null;
      await pause(RETRY_MS);
    }
  }
  asking = false;
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function ask(text) {
  // A character is one or two code units, so this much is enough to be refused.
  const request = server.panel({ text: text.slice(0, 2 * settings.limit + 2) });
  const panel = await Promise.race([request, pause(PATIENCE_MS)]).catch(() => null);
  return panel?.outline ? panel : null;
}

function showControls() {
  const undoable = cleared && page.text === page.original;
  setText(part("clear"), undoable ? "Undo" : page.id ? "Reset example" : "Clear draft");
  part("clear").disabled = !undoable && page.text === page.original;
  part("example-note").hidden = !page.id;
  for (const { button, id } of pages.slice(1)) button.setAttribute("aria-pressed", id === page.id);
}

function store() {
  page.text = editor.value;
  const changed = page.text !== page.original;
  const saved = page.stored.save(changed ? page.text : "");
  part("saved").classList.toggle("warning", !saved);
  setText(part("saved"), !saved ? "Not saved: this browser cannot store it" : changed ? "Saved in this browser" : "");
  showControls();
  refresh();
}

function turnTo(next) {
  page = next;
  cleared = "";
  editor.value = page.text || page.original;
  openExample.save(page.id);
  store();
}

function replaceText(text) {
  editor.value = text;
  store();
  editor.focus();
}

function append(words) {
  editor.focus();
  editor.setSelectionRange(editor.value.length, editor.value.length);
  // Unlike setting the value, this can be undone with Ctrl+Z.
  document.execCommand("insertText", false, `${/\S$/.test(editor.value) ? " " : ""}${words} `);
}

editor.addEventListener("input", store);

part("clear").addEventListener("click", () => {
  const undoing = page.text === page.original;
  const text = undoing ? cleared : page.original;
  cleared = undoing ? "" : page.text;
  replaceText(text);
});

part("openers").addEventListener("click", ({ target }) => {
  if (target.dataset.text) append(target.dataset.text);
});

pages[0].button = part("back");
for (const example of pages.slice(1)) example.button = part("examples").appendChild(make("button", "", example.name));
for (const target of pages) {
  target.button.addEventListener("click", () => {
    turnTo(target);
    editor.focus();
  });
}

// Another tab has written. Follow it, or the next key here would overwrite its work.
window.addEventListener("storage", ({ key }) => {
  const changed = pages.find(({ stored }) => stored.key === key);
  if (!changed) return;
  changed.text = changed.stored.load() || changed.original;
  if (changed !== page) return;
  editor.value = page.text;
  showControls();
  refresh();
});

turnTo(pages.find(({ id }) => id === openExample.load()) ?? pages[0]);
editor.disabled = false;
if (matchMedia("(pointer: fine)").matches) editor.focus();
