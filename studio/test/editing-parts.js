// One module for edits.test.js to load, so that its parts share the modules that they use.
export { Builder } from "../src/edit/builder.ts";
export { sketch, stretchedTo, turnedTo } from "../src/edit/shaping.ts";
export { Axes } from "../src/play/axes.ts";
