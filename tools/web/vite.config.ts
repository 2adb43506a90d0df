import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { packPlugin } from "./site/plugin";

const inRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const inBuild = (path: string) => inRoot(`build-web/${path}`);

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  // dev.sh sets these two.
  plugins: [
    packPlugin({
      pack: process.env.PARALOX_PACK ?? inRoot("course"),
      edition: process.env.PARALOX_EDITION === "full" ? "full" : "students",
      wasmFolder: inBuild("wasm"),
    }),
  ],
  resolve: { alias: { "@wasm": inBuild("wasm") } },
  worker: { format: "es" },
  build: {
    outDir: inBuild("site"),
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Graphviz is one large piece, which loads with the first diagram.
    chunkSizeWarningLimit: 2000,
  },
});
