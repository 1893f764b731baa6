// Records in the browser's own storage, each as {"version": 1, ...}. No copy is kept anywhere else.

const STORAGE_VERSION = 1;
const PREFIX = "lookahead.";
const OTHER_TAB = "From another tab";

class Stored {
  constructor(name) {
    this.key = PREFIX + name;
  }

  // Throws if storage is off, or holds something that this version did not write.
  #read() {
    const { version, ...record } = JSON.parse(localStorage.getItem(this.key)) ?? { version: STORAGE_VERSION };
    if (version !== STORAGE_VERSION) throw new Error("unknown version");
    return record;
  }

  load() {
    try {
      return this.#read();
    } catch {
      return {};
    }
  }

  // Whether the record is now stored. One without content is removed. What cannot be read is never overwritten.
  save(record) {
    try {
      this.#read();
      const filled = Object.entries(record).filter(([, value]) => value && JSON.stringify(value) !== "{}");
      const json = JSON.stringify({ version: STORAGE_VERSION, ...Object.fromEntries(filled) });
      if (filled.length) localStorage.setItem(this.key, json);
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }
}

// The draft, an example or an abstract from a file: its text, and notes on it such as its title and its journal.
class Page {
  constructor(kind, id = "", name = "", original = "") {
    const key = id ? `${kind}.${id}` : kind;
    Object.assign(this, { kind, id, name, original, stored: new Stored(key), storedNotes: new Stored(`notes.${key}`) });
    this.load();
  }

  load() {
    this.text = this.seen = this.stored.load().text || this.original;
    this.notes = this.storedNotes.load();
    this.name ||= this.notes.file ?? "";
  }

  save() {
    const saved = this.stored.save({ text: this.text === this.original ? "" : this.text });
    if (saved) this.seen = this.text;
    return this.storedNotes.save(this.notes) && saved;
  }

  // What another tab has stored since this one last looked, as a page of its own. A sleeping tab is told nothing.
  unseenVersion() {
    const { text } = this.stored.load();
    if (!text || text === this.seen || text === this.text) return null;
    const copy = new Page("file", String(Date.now()), OTHER_TAB);
    return Object.assign(copy, { text, notes: { ...this.storedNotes.load(), file: OTHER_TAB } });
  }
}

function storedPages() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).sort();
  } catch {
    // Storage is off.
  }
  const files = keys.filter((key) => key.startsWith(`${PREFIX}file.`)).map((key) => key.split(".").at(-1));
  return [
    new Page("draft"),
    ...settings.examples.map(({ id, name, text }) => new Page("example", id, name, text)),
    ...files.map((id) => new Page("file", id)),
  ];
}
