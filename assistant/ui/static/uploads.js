// A file travels inside a request, so the server has no upload to keep.

const NOT_RUNNING = "Lookahead is not answering. Start it again, then try once more.";

function asBase64(file) {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror, onload: () => resolve(reader.result.split(",")[1] ?? "") });
    reader.readAsDataURL(file);
  });
}

// The server's answer, which always has `problem`.
async function answerOf(send, request) {
  const answer = await send(request).catch(() => null);
  return answer?.problem === undefined ? { problem: NOT_RUNNING } : answer;
}

async function sendFile(file, send) {
  if (file.size > settings.mostBytes) return { problem: `The file is over the limit of ${settings.mostBytes / 1e6} MB.` };
  const content = await asBase64(file).catch(() => null);
  return content === null ? { problem: "The file cannot be read." } : answerOf(send, { name: file.name, content });
}
