import { compiled, startCompiler } from "./compiler.js";
import { startPublishDialog } from "./dialogs/publish.js";
import { showStories, startStoriesDialog } from "./dialogs/stories.js";
import { startVersionsDialog } from "./dialogs/versions.js";
import { byId, toast } from "./dom.js";
import { loadGrammar } from "./editor/colours.js";
import { focusEditor, startEditor, view } from "./editor/editor.js";
import { startLanguage } from "./editor/language.js";
import { keepVersion, resumeStory, startKeeper } from "./keeping/keeper.js";
import { showPane, startLayout } from "./layout.js";
import { startFileList } from "./panes/file_list.js";
import { startManual } from "./panes/manual.js";
import { startMap } from "./panes/map.js";
import { startOdds } from "./panes/odds.js";
import { startOutline } from "./panes/outline.js";
import { focusGame, keyInGame, startPlay } from "./panes/play.js";
import { startProof } from "./panes/proof.js";
import { focusSearch, startSearch } from "./panes/search.js";
import { startTranscripts } from "./panes/transcripts.js";
import { opened, project } from "./project.js";
import { shortcutOf } from "./shortcuts.js";
import { startTheme } from "./theme.js";
import { messageOf } from "./words.js";

const shortcuts = {
  switch: () => (document.activeElement === view.contentDOM ? focusGame() : focusEditor()),
  search: focusSearch,
  keep() {
    keepVersion();
    if (byId("alarm").hidden)
      toast(
        "Every change is saved in this browser, and this one will stay as a version. Publish has the source to download.",
      );
  },
  manual() {
    showPane("manual");
    byId("manual-text").focus();
  },
};

/** @param {KeyboardEventInit} key */
function useShortcut(key) {
  const name = shortcutOf(key);
  if (name && !document.querySelector("dialog[open]")) shortcuts[name]();
  return name !== undefined;
}

function showTitle() {
  byId("title").textContent = project.title;
  document.title = `${project.title} – faden studio`;
}

async function start() {
  startTheme();
  startCompiler();
  startKeeper();
  startEditor(startLanguage());
  startFileList();
  startOutline();
  startSearch();
  startProof();
  startOdds();
  startMap();
  startTranscripts();
  startManual();
  startStoriesDialog();
  startPublishDialog();
  startVersionsDialog();
  startLayout();
  startPlay();
  opened.listen(showTitle);
  compiled.listen(showTitle);
  keyInGame.listen(useShortcut);
  addEventListener("keydown", (event) => useShortcut(event) && event.preventDefault());
  await loadGrammar();
  if (await resumeStory()) focusEditor();
  else await showStories();
}

// What fails in answer to a click or a key, such as a refused name, says why.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(messageOf(event.reason));
});
start();
