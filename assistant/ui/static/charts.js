// Plotly charts in the page's colours. The library is large, so it is fetched when a chart first comes into view.

const cssColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

function loadPlotly() {
  window.plotlyLoading ??= window.Plotly ?? new Promise((onload) => {
    document.head.append(Object.assign(document.createElement("script"), { src: "plotly.min.js", onload }));
  });
  return window.plotlyLoading;
}

function themed(layout) {
  const axis = { gridcolor: cssColour("rule"), zerolinecolor: cssColour("faint"), automargin: true, fixedrange: true };
  const names = new Set(["xaxis", "yaxis", ...Object.keys(layout).filter((key) => /^[xy]axis/.test(key))]);
  return {
    margin: { l: 8, r: 8, t: 28, b: 8 },
    legend: { orientation: "h", yref: "container", y: 0, yanchor: "bottom", traceorder: "normal" },
    ...layout,
    ...Object.fromEntries([...names].map((name) => [name, { ...axis, ...layout[name] }])),
    font: { family: "system-ui, sans-serif", size: 13, color: cssColour("ink") },
    hoverlabel: { bgcolor: cssColour("paper"), font: { color: cssColour("ink") } },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
  };
}

// Keeps `node` showing `figure()` while it is in view. Call what it returns when the figure has changed.
function keepDrawn(node, figure) {
  let inView = false;
  async function draw() {
    if (!inView) return;
    await loadPlotly();
    const { data, layout } = figure();
    Plotly.react(node, data, themed({ ...layout, width: node.clientWidth }), { displayModeBar: false });
  }
  new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    draw();
  }).observe(node);
  new ResizeObserver(draw).observe(node);
  new MutationObserver(draw).observe(document.body, { attributeFilter: ["class"] });
  return draw;
}

function drawFigures(root) {
  for (const node of root.querySelectorAll("[data-figure]")) {
    const figure = JSON.parse(node.dataset.figure);
    node.style.height = `${figure.layout.height}px`;
    keepDrawn(node, () => figure);
  }
}
