// Texts in the browser's own storage, each as {"version": 1, "text": "..."}. No copy is kept anywhere else.

const STORAGE_VERSION = 1;

class StoredText {
  constructor(name) {
    this.key = `lookahead.${name}`;
  }

  // Throws if storage is off, or holds something that this version did not write.
  #read() {
    const stored = JSON.parse(localStorage.getItem(this.key));
    if (stored !== null && stored.version !== STORAGE_VERSION) throw new Error("unknown version");
    return stored?.text ?? "";
  }

  load() {
    try {
      return this.#read();
    } catch {
      return "";
    }
  }

  // Whether the text is now stored. What cannot be read is never overwritten.
  save(text) {
    try {
      this.#read();
      if (text) localStorage.setItem(this.key, JSON.stringify({ version: STORAGE_VERSION, text }));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }
}
