// Serves a folder to this machine only. Usage: node serve.mjs FOLDER PORT, where port 0 takes any free one.
import { readdirSync, readFile } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const [folder, port] = process.argv.slice(2);
// A request can only name one of these, so no path leads out of the folder.
const files = new Map(readdirSync(folder, { recursive: true }).map((name) => [`/${name}`, join(folder, name)]));
files.set("/", join(folder, "index.html"));

const server = createServer((request, response) => {
  const file = files.get(request.url.split("?")[0]) ?? "";
  readFile(file, (error, content) => {
    if (error) return response.writeHead(404).end("Not found\n");
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain", "Cache-Control": "no-cache" });
    response.end(content);
  });
});
server.on("error", (error) => {
  console.error(`Cannot serve on port ${port} (${error.code}). Choose another with PORT=, or PORT=0 for any.`);
  process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () => {
  console.log(`The playground is at http://127.0.0.1:${server.address().port}/ (Ctrl-C stops it)`);
});
