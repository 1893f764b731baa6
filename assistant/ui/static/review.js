// The review: the limit, the proportions, the findings and the checklist. It is asked for when the writer pauses.

const REVIEW_PAUSE_MS = 450;
const OWN_LIMIT = "own-limit";

let reviewTimer;
let reviewing = false;
// The text that the shown offsets belong to.
let reviewedText = null;

function reviewSoon() {
  clearTimeout(reviewTimer);
  reviewTimer = setTimeout(askReview, REVIEW_PAUSE_MS);
}

async function askReview() {
  if (reviewing) return reviewSoon();
  reviewing = true;
  const request = aboutPage();
  const answer = await server.reviewed(request).catch(() => null);
  reviewing = false;
  if (JSON.stringify(request) !== JSON.stringify(aboutPage())) return reviewSoon();
  reviewedText = request.text;
  showReview(answer?.findings ? answer : { problem: answer?.problem ?? "Lookahead is not answering." });
}

// The server counts characters, and the editor UTF-16 units.
const inUnits = (text, offset) => [...text].slice(0, offset).join("").length;
const quote = (start, end) => [...reviewedText].slice(start, end).join("");

function pointAt({ start, end }) {
  if (start === null) return part("title").select();
  if (reviewedText !== aboutPage().text) return;
  const [from, to] = [start, end].map((offset) => inUnits(reviewedText, offset));
  // A browser scrolls to the caret when the editor takes the focus, but not to a selection.
  editor.blur();
  editor.setSelectionRange(from, from);
  editor.focus();
  editor.setSelectionRange(from, to);
}

function showStrip(strip, shares = {}) {
  const said = Object.entries(shares).map(([section, share]) => `${settings.sections[section]} ${percent(share)}`);
  strip.setAttribute("aria-label", said.join(", "));
  showList(strip, Object.entries(shares), () => make("span"), (piece, [section, share]) => {
    piece.dataset.section = section;
    piece.style.flexGrow = share;
    piece.title = `${settings.sections[section]} ${percent(share)}`;
  });
}

function makeEntry() {
  const [row, button] = [make("li"), make("button")];
  button.append(make("span", "what"), make("span", "where"));
  button.addEventListener("click", () => pointAt(row.entry));
  row.append(button);
  return row;
}

function showEntries(list, entries, words) {
  showList(list, entries, makeEntry, (row, entry) => {
    const [what, where] = words(entry);
    row.entry = entry;
    row.classList.toggle("found", entry.found === true);
    row.firstChild.disabled = entry.found === false;
    setText(row.firstChild.firstChild, what);
    setText(row.firstChild.lastChild, where);
  });
}

function showReview({ problem, notice, findings = [], items = {}, length, field, shares, typical_shares: typical }) {
  setText(part("allowance"), !length ? "" : length.unit === "words"
    ? `of ${length.limit.toLocaleString("en")}`
    : `· ${length.used.toLocaleString("en")} of ${length.limit.toLocaleString("en")} characters`);
  part("count").classList.toggle("warning", length?.used > length?.limit);
  showStrip(part("own-shares"), shares);
  showStrip(part("typical-shares"), typical);
  setText(part("field").firstChild, field && !page.notes.field ? `Usual in ${settings.fields[field]}` : "Guess the field");

  showEntries(part("findings"), findings, ({ message, start, end }) => [message, quote(start, end)]);
  setText(part("findings-count"), findings.length ? String(findings.length) : "");
  setText(part("findings-note"), problem ?? notice ?? settings.dataProblem ?? (findings.length ? "" : NO_FINDINGS));

  const entries = Object.values(items);
  showEntries(part("items"), entries, ({ name, evidence, hint }) => [name, evidence ?? `Not detected. ${hint}`]);
  setText(part("items-count"), entries.length ? `${entries.filter(({ found }) => found).length}/${entries.length}` : "");
}

const NO_FINDINGS = "Nothing so far. This looks for a section that was passed over, numbers that disagree, and "
  + "abbreviations that are never defined.";

function showChoices({ venue = "", checklist = "", field = "", limit = "" }) {
  for (const [id, value] of Object.entries({ venue, checklist, field, limit: limit ?? "" })) {
    if (part(id) !== document.activeElement || id !== "limit") part(id).value = value;
  }
  part("limit").hidden = venue !== OWN_LIMIT;
  const journal = settings.venues[venue];
  part("venue").title = journal ? `${journal.source}. Journals change their rules: check before you submit.` : "";
  setText(part("checklist-source"), checklist in settings.checklists
    ? `In our own words, after ${settings.checklists[checklist].source}. Items are detected by rules, which can be wrong.`
    : "Choose the reporting checklist for your kind of study.");
}

function addChoices(id, choices) {
  for (const [value, name] of choices) part(id).append(Object.assign(make("option", "", name), { value }));
  part(id).addEventListener("change", ({ target }) => setNotes({ [id]: target.value }));
}

const named = (entries) => Object.entries(entries).map(([key, { name }]) => [key, name]);
addChoices("venue", [["", "No journal"], ...named(settings.venues), [OWN_LIMIT, "My own limit"]]);
addChoices("checklist", [["", "No checklist"], ...named(settings.checklists)]);
addChoices("field", [["", "Guess the field"], ...Object.entries(settings.fields).map(([key, name]) => [key, `Always ${name}`])]);
part("limit").addEventListener("input", ({ target }) => {
  setNotes({ limit: target.checkValidity() ? target.valueAsNumber || null : null });
});

part("views").addEventListener("click", ({ target }) => {
  const chosen = target.closest("button");
  for (const button of chosen ? part("views").children : []) {
    button.setAttribute("aria-pressed", button === chosen);
    part(button.getAttribute("aria-controls")).hidden = button !== chosen;
  }
});

// Correcting a sentence's section, in the list of sentences.
let correcting = null;
const sectionChoices = [...Object.entries(settings.sections), ["", "Let the model decide"]];
showList(part("corrections"), sectionChoices, () => make("button"), (button, [section, name]) => {
  button.dataset.section = section;
  setText(button, name);
  button.addEventListener("click", () => {
    correct(correcting, section);
    part("correct").close();
  });
});

function startCorrecting({ line }) {
  if (!line || line.pending || line.section === "other") return;
  correcting = line;
  setText(part("correct-sentence"), line.text);
  for (const button of part("corrections").children) {
    button.setAttribute("aria-pressed", button.dataset.section === line.section);
    button.hidden = !button.dataset.section && line.correction === null;
  }
  part("correct").showModal();
}

part("outline").addEventListener("click", ({ target }) => getSelection().isCollapsed && startCorrecting(target));
part("outline").addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.line) return;
  event.preventDefault();
  startCorrecting(event.target);
});
