import { byId, dialogById, fill, make, onClick, row, showNote, toast } from "../dom.js";
import { listVersions } from "../keeping/database.js";
import { goBackTo, openStoryId } from "../keeping/keeper.js";
import { counted, dateOf } from "../words.js";
/** @import { Stored } from "../types.js" */

/** @param {Stored} version */
function versionEntry(version) {
  const lines = (version.texts.get(version.main) ?? "").trimEnd().split("\n").length;
  const size = `${counted(lines, "line")}, ${counted(version.texts.size + version.assets.size, "file")}`;
  const show = () => {
    for (const other of byId("version-list").querySelectorAll(".row"))
      other.ariaCurrent = String(other === entry);
    const others = [...version.texts.keys()].filter((path) => path !== version.main);
    showNote(
      "version-text",
      [version.main, ...others].map((path) => `──── ${path}\n${version.texts.get(path) ?? ""}`).join("\n"),
    );
  };
  const goBack = async () => {
    await goBackTo(version);
    dialogById("versions").close();
    toast(`This is the story as of ${dateOf(version.changed)}. What you had is under Versions.`);
  };
  const entry = row(dateOf(version.changed), size, show);
  return make("li", {}, entry, make("button", { onclick: goBack }, "Go back to this"));
}

export function startVersionsDialog() {
  onClick("show-versions", async () => {
    const versions = await listVersions(openStoryId());
    fill(
      "version-list",
      versions.length ? versions.map(versionEntry) : [make("li", {}, "There is none yet.")],
    );
    showNote("version-text", "");
    dialogById("versions").showModal();
  });
}
