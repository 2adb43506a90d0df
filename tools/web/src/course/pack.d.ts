// Made by site/plugin.ts when the site is built.
declare module "virtual:pack" {
  export const files: import("../engine/protocol").Files;
  /** Changes with the pack or the engine, and so whenever a verdict might. */
  export const checker: string;
}
