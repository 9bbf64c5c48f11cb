import { instance } from "@viz-js/viz";

// The other side of ../graphviz.js.
const started = instance();
addEventListener("message", async ({ data: dot }) => {
  try {
    postMessage({ svg: (await started).renderString(dot, { format: "svg" }) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
