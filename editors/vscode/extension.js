// Starts `cursus lsp`, which does all the work.

const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function stop() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

async function restart() {
  await stop();
  const command = workspace.getConfiguration("cursus").get("path", "cursus");
  client = new LanguageClient("cursus", "Cursus", { command, args: ["lsp"] }, {
    // By pattern, as VS Code has no language for TOML. The server passes over files outside a site.
    documentSelector: [{ scheme: "file", pattern: "**/*.{md,markdown,toml,tf}" }],
  });
  try {
    await client.start();
  } catch {
    window.showErrorMessage(`Cannot run "${command} lsp". Install Cursus, or give its place in the setting cursus.path.`);
  }
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    commands.registerCommand("cursus.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cursus.path") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
