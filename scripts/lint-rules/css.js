// Reports CSS that the oldest Safari lacks, unless it is under @supports or has a fallback.
// The ready-made rules go by Baseline year or ignore fallbacks, so this one asks MDN directly.

import { BROWSER, data, isTooNew } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A page works as well without these, so they need no fallback. */
const NICETIES = /^(accent-color|overscroll-behavior|scroll-behavior|scrollbar-|text-wrap)/;
const NEW_UNITS = /^([dsl]v(h|w|i|b|min|max)|v[ib]|cq(h|w|i|b|min|max)|r?lh|r?cap|r?ic|rex|rch)$/;

const functionNamed = (name) => types[name] ?? types.color[name] ?? types["basic-shape"][name];
const isVendors = (name) => /^-(webkit|moz)-/.test(name);

export const cssRule = {
  meta: { type: "problem" },
  create(context) {
    const source = context.sourceCode;
    const enclosing = (node, type) => source.getAncestors(node).findLast((n) => n.type === type);

    function report(node, what) {
      const ancestors = source.getAncestors(node);
      if (ancestors.some((above) => above.type === "Atrule" && above.name === "supports")) return;
      const message = `${BROWSER} lacks ${what}: give a fallback, or use @supports.`;
      context.report({ loc: node.loc, message });
    }

    function follows(declaration, property) {
      const siblings = source.getParent(declaration).children ?? [];
      return siblings.slice(0, siblings.indexOf(declaration)).some((n) => n.property === property);
    }

    function reportValue(node, what) {
      const declaration = enclosing(node, "Declaration");
      if (declaration && NICETIES.test(declaration.property)) return;
      // With var() a bad value is found too late for the earlier declaration to take over.
      const fallsBack =
        declaration &&
        follows(declaration, declaration.property) &&
        !source.getText(declaration).includes("var(");
      if (!fallsBack) report(node, what);
    }

    function checkPseudo(node) {
      if (isVendors(node.name) || !isTooNew(selectors[node.name])) return;
      // The browser drops the whole rule, and keeps its own focus ring.
      const list = source.getText(enclosing(node, "Rule")?.prelude ?? node).split(",");
      const onlyFocus = list.every((selector) => selector.includes(":focus-visible"));
      if (node.name !== "focus-visible" || !onlyFocus) report(node, `:${node.name}`);
    }

    return {
      Declaration(node) {
        const { property } = node;
        if (property.startsWith("--")) {
          // A custom property's value is not parsed.
          const value = source.getText(node.value);
          for (const [, name] of value.matchAll(/([a-z-]+)\(/g)) {
            if (isTooNew(functionNamed(name))) report(node, `${name}()`);
          }
          for (const [, unit] of value.matchAll(/\b\d+([a-z]+)\b/g)) {
            if (NEW_UNITS.test(unit)) report(node, `the unit ${unit}`);
          }
        } else if (isTooNew(properties[property]) && !isVendors(property)) {
          if (!NICETIES.test(property) && !follows(node, `-webkit-${property}`)) {
            report(node, property);
          }
        }
      },
      "Value > Identifier"(node) {
        const property = properties[enclosing(node, "Declaration")?.property];
        if (!isTooNew(property) && isTooNew(property?.[node.name])) reportValue(node, node.name);
      },
      Dimension(node) {
        if (NEW_UNITS.test(node.unit)) reportValue(node, `the unit ${node.unit}`);
      },
      Function(node) {
        if (isTooNew(functionNamed(node.name))) reportValue(node, `${node.name}()`);
      },
      Atrule(node) {
        if (isTooNew(atRules[node.name])) report(node, `@${node.name}`);
      },
      PseudoClassSelector: checkPseudo,
      PseudoElementSelector: checkPseudo,
      FeatureRange: (node) => report(node, "comparisons in media queries"),
      "Rule > Block > :matches(Rule, Atrule)": (node) => report(node, "nesting"),
    };
  },
};
