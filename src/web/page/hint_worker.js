import { compileModule, startEngine } from "./engine.js";

// The first message brings the module and the story, and each later one a game. hints.js sends them.

/** @param {{ module: string, story: { files: Record<string, string> } }} first */
async function startAdviser({ module, story }) {
  const engine = await startEngine(await compileModule(module), {});
  for (const [path, text] of Object.entries(story.files)) engine.addFile(path, text);
  return (/** @type {object} */ game) => engine.request({ story: { ...story, files: undefined }, game });
}

/** @type {ReturnType<typeof startAdviser>} */
let adviser;
addEventListener("message", ({ data }) => {
  if (data.module) adviser = startAdviser(data);
  else
    adviser
      .then((advise) => advise(data.game))
      .then(
        (hint) => postMessage(hint),
        () => postMessage(null),
      );
});
