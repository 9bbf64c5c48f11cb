const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
async function activate(context) {
  const command = workspace.getConfiguration("faden").get("path", "faden");
  // A story's includes and maps can have any name.
  const fileEvents = workspace.createFileSystemWatcher("**/*");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "faden",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "faden" })),
      synchronize: { fileEvents },
    },
  );
  await client.start();
}

function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
