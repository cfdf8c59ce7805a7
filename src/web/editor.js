// The editor of a recipe's text, with colours, completion and marks on its problems. It is loaded when it is first opened.

import { createEditor, languageMap } from "prism-code-editor";
import { autoComplete, fuzzyFilter, registerCompletions } from "prism-code-editor/autocomplete";
import { defaultKeymap, editHistory, editorCommands, setIgnoreTab } from "prism-code-editor/commands";
import { cursorPosition } from "prism-code-editor/cursor";
import { languages } from "prism-code-editor/prism";
import { make } from "./dom.js";

/** @typedef {import("./protocol.js").Problem} Problem */
/** @typedef {import("./protocol.js").Tables["words"]} Words */

/** @param {Words} words */
function defineLanguage(words) {
  const anyOf = (/** @type {string} */ sort) => new RegExp(`\\b(?:${words.filter((word) => word[1] === sort).map(([name]) => name).join("|")})\\b`);
  languages.iso = {
    colour: { pattern: /([=:,(*+]\s*)#[\da-f]{6}\b/i, lookbehind: true },
    comment: /#.*/,
    number: /\b\d+(?:\.\d+)?(?: ?(?:[kcm]?m\b|deg\b|%|°))?/,
    keyword: anyOf("keyword"),
    function: /\b\w+(?=\()/,
    argument: /\b\w+(?=:)/,
    property: anyOf("property"),
  };
  languageMap.iso = { comments: { line: "#" } };
  const options = words.map(([label, icon, detail, help]) => ({ label, icon, detail, ...(help && { renderDocs: () => [`${label}${detail}: ${help}`] }) }));
  registerCompletions(["iso"], {
    sources: [
      ({ lineBefore, pos, explicit }, { value }) => {
        const typed = lineBefore.match(/(?<![\w#])[a-z_]\w*$/i)?.[0] ?? "";
        // Nothing is offered in a comment, for a unit or for a new name.
        if (/#(?![\da-f]{6}\b)|\d ?[a-z]*$|\b(?:let|param|fn|layer|biome|scatter) +\w*$/i.test(lineBefore) || !(typed || explicit)) return null;
        const own = [...value.matchAll(/^\s{0,9}(?:let|param|fn|layer|biome) +(\w+)/gm)].map(([, label]) => ({ label, icon: "variable", boost: 1 }));
        const all = [...own, ...options];
        // Enter after a whole word begins a new line.
        return !explicit && all.some(({ label }) => label === typed) ? null : { from: pos - typed.length, options: all };
      },
    ],
  });
}

/**
 * The box around some characters of a line, or after the last of them if there are none.
 * @param {HTMLElement} line
 * @param {number} column From 1.
 * @param {number} length
 */
function boxesOf(line, column, length) {
  const characters = [...(line.textContent ?? "")];
  const first = Math.max(Math.min(column - 1, characters.length - 2), 0);
  const ends = [first, first + Math.max(length, 1)].map((count) => characters.slice(0, count).join("").length);
  const [range, nodes] = [new Range(), document.createTreeWalker(line, NodeFilter.SHOW_TEXT)];
  for (let passed = 0, node; (node = nodes.nextNode()); passed += node.nodeValue?.length ?? 0) {
    const size = node.nodeValue?.length ?? 0;
    if (ends[0] >= passed && ends[0] <= passed + size) range.setStart(node, ends[0] - passed);
    if (ends[1] >= passed && ends[1] <= passed + size) range.setEnd(node, ends[1] - passed);
  }
  return [...range.getClientRects()];
}

/**
 * @param {HTMLElement} parent
 * @param {Words} words
 * @param {(text: string) => void} write Called when a person has changed the text.
 */
export function openEditor(parent, words, write) {
  document.head.append(make("link", { rel: "stylesheet", href: new URL("editor.css", import.meta.url).href }));
  defineLanguage(words);
  // Tab leaves the editor, as it does any field.
  setIgnoreTab(true);
  let shown = "";
  /** @type {Problem[]} */
  let problems = [];
  const history = editHistory();
  const onUpdate = (/** @type {string} */ text) => void (text !== shown && write((shown = text)));
  const editor = createEditor(parent, { language: "iso", value: "", wordWrap: true, onUpdate });
  editor.addExtensions(editorCommands(defaultKeymap, []), history, cursorPosition(), autoComplete({ filter: fuzzyFilter }));
  editor.textarea.ariaLabel = "The recipe";
  const marks = make("div", { class: "marks" });
  editor.lines[0].append(marks);

  function showMarks() {
    const origin = marks.getBoundingClientRect();
    const mark = (/** @type {DOMRect} */ { x, y, width, height }, /** @type {boolean} */ isError) =>
      make("span", { class: isError ? "mark error" : "mark", style: `left: ${x - origin.x}px; top: ${y - origin.y}px; width: ${width}px; height: ${height}px` });
    const boxes = (/** @type {Problem} */ { place }) => (place && editor.lines[place[0]] ? boxesOf(editor.lines[place[0]], place[1], place[2]) : []);
    marks.replaceChildren(...problems.flatMap((problem) => boxes(problem).map((box) => mark(box, problem.isError))));
  }
  new ResizeObserver(showMarks).observe(editor.wrapper);

  return {
    /**
     * @param {string} text
     * @param {Problem[]} found
     */
    show(text, found) {
      // A text field has only one kind of line break.
      const value = text.replace(/\r\n?/g, "\n");
      if (value !== shown) {
        editor.setOptions({ value: (shown = value) });
        // Undo must not bring another world's recipe into this one.
        history.clear();
      }
      problems = found;
      showMarks();
    },
  };
}
