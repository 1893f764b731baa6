// Shows a Panel from the server. Nodes are changed in place, so nothing flickers and focus stays where it is.
// Text only ever goes through textContent, so a draft cannot become markup.

const part = (id) => element.querySelector(`#${id}`);

function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function showList(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  items.forEach((item, index) => update(parent.children[index] ?? parent.appendChild(create()), item));
}

function showProbabilities({ probabilities, likely }) {
  const create = () => {
    const row = make("li");
    row.append(make("span", "name"), make("span", "meter"), make("span", "value"));
    return row;
  };
  showList(part("probabilities"), Object.entries(settings.sections), create, (row, [section, name]) => {
    const probability = probabilities?.[section] ?? 0;
    row.dataset.section = section;
    row.classList.toggle("likely", likely.includes(section));
    row.style.setProperty("--share", probability);
    setText(row.firstChild, name);
    setText(row.lastChild, probabilities ? `${Math.round(100 * probability)}%` : "");
  });
}

function showOpeners({ openers, typing }) {
  showList(part("openers"), openers, () => make("button"), (button, { section, text }) => {
    Object.assign(button.dataset, { section, text });
    button.disabled = typing;
    button.title = `Begin a ${section} sentence with this`;
    setText(button, `${text} …`);
  });
}

function showOutline({ outline }) {
  const runs = [];
  for (const line of outline) {
    if (runs.at(-1)?.[0].section === line.section) runs.at(-1).push(line);
    else runs.push([line]);
  }
  const create = () => {
    const run = make("div", "run");
    run.append(make("h3"), make("p"));
    return run;
  };
  const list = part("outline");
  // Follow the writer, unless they have scrolled up.
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  showList(list, runs, create, (run, lines) => {
    run.dataset.section = lines[0].section;
    setText(run.firstChild, lines[0].name);
    showList(run.lastChild, lines, () => make("span"), (span, line) => {
      span.classList.toggle("pending", line.pending);
      setText(span, `${line.text} `);
    });
  });
  list.hidden = runs.length === 0;
  if (atEnd) list.scrollTop = list.scrollHeight;
}

function showPanel(panel) {
  const { notice, headline } = panel;
  part("notice").hidden = !notice;
  setText(part("notice"), notice ?? "");
  setText(part("lead"), headline?.lead ?? "No forecast");
  setText(part("verdict"), headline?.verdict ?? "");
  setText(part("reason"), headline?.reason ?? "");
  part("verdict").dataset.section = panel.tone;
  part("how-to-start").hidden = Boolean(notice) || panel.outline.length > 0;
  element.querySelector(".write").classList.toggle("noticed", Boolean(notice));
  setText(part("words"), panel.words);
  showProbabilities(panel);
  showOpeners(panel);
  showOutline(panel);
}

function showNotice(notice) {
  showPanel({ notice, words: "", tone: "", likely: [], openers: [], outline: [] });
}
