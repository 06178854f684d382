#pragma once

#include <string_view>

namespace wasserfit::cli::html {

inline constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light; --ink: #1c2733; --soft: #566373; --rule: #dde3ea; --blue: #17609f;
  --tint: #edf4fb; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 60rem; margin: 0 auto; padding: 3rem 2rem; color: var(--ink); background: #fff;
  font: 1rem/1.5 system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif;
  overflow-wrap: break-word; }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 2.4rem 0 .8rem; font-size: 1.2rem; break-after: avoid; }
h3 { margin: 0 0 .3rem; font-size: 1rem; }
ul { padding: 0; list-style: none; }
.facts { margin: .5rem 0 1.5rem; color: var(--soft); }
.facts li { display: inline; }
.facts li + li::before { content: " · "; }
.result { margin: 0; padding: 1rem 1.3rem; border-left: 4px solid var(--blue);
  background: var(--tint); font-size: 1.15rem; }
.warnings li { margin: .6rem 0; padding: .7rem 1.3rem; border-left: 4px solid #c26a00;
  background: #fff6e8; break-inside: avoid; }
.warnings b { color: #8a4b00; }
.notes { padding-left: 1.2rem; list-style: disc; }
.notes li { margin: .3rem 0; }
.aside, figcaption, footer { color: var(--soft); font-size: .875rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .45rem .75rem; border-bottom: 1px solid var(--rule); text-align: right; }
th:first-child, .words { text-align: left; }
thead th { border-bottom: 2px solid var(--ink); color: var(--soft); font-size: .875rem;
  vertical-align: bottom; }
tbody th { font-weight: 500; }
.stacked tbody th { overflow-wrap: anywhere; }
tr { break-inside: avoid; }
.use, .chosen > * { background: var(--tint); font-weight: 700; }
thead .use { color: var(--blue); }
td.minor, td.words { color: var(--soft); }
.ranking tbody th { white-space: nowrap; }
.ranking td.words { font-size: .75rem; }
.gallery { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1.8rem 2.5rem; }
.gallery + table, table + h3 { margin-top: 1.8rem; }
td.range, .stacked td, .stacked thead th { white-space: nowrap; }
.ranking th, .ranking td { padding: .2rem .4rem; font-size: .875rem; }
figure { max-width: 34rem; margin: 0; break-inside: avoid; }
figure > svg { display: block; width: 100%; height: auto; margin-bottom: .3rem; }
footer { margin-top: 2.5rem; padding-top: .8rem; border-top: 1px solid var(--rule); }
footer p { margin: .3rem 0; }
code { font-size: .8rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.part > th { padding-left: 1.75rem; color: var(--soft); font-weight: 400; }
.gloss { color: var(--soft); font-weight: 400; }
@media screen and (max-width: 44rem) {
  body { padding: 1.5rem 1rem; }
  h1 { font-size: 1.5rem; }
  .result, .warnings li { padding: .8rem 1rem; font-size: 1rem; }
  .facts li { display: block; }
  .facts li + li::before { content: none; }
  .gallery { grid-template-columns: minmax(0, 1fr); }
  th, td { padding: .4rem .35rem; }
  .stacked thead, .stacked td:empty { display: none; }
  .stacked, .stacked tbody, .stacked tr, .stacked th { display: block; }
  .stacked tr { padding: .5rem 0; border-top: 1px solid var(--rule); }
  .stacked th, .stacked td { padding: .1rem .5rem; border: 0; font-size: .95rem; }
  .stacked th { font-weight: 700; }
  .stacked td { white-space: normal; display: flex; flex-wrap: wrap; justify-content: flex-end;
    column-gap: 1rem; }
  .stacked td::before { content: attr(data-label); margin-right: auto; color: var(--soft); }
  .ranking thead, .ranking tbody, .ranking { display: block; font-size: .875rem; }
  .ranking tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--rule); }
  .ranking tr > :is(th, td) { flex: 1 1 0; border: 0; font-size: .8rem; white-space: nowrap; }
  .ranking tr > .range { flex-basis: 100%; padding-top: 0; color: var(--soft); }
  .ranking thead tr > th { white-space: normal; }
  .ranking tr > th:first-child { flex-grow: 1.2; }
  .ranking tr > td.words { flex-basis: 100%; padding-top: 0; white-space: normal; }
  .ranking th.words, .ranking .words:empty { display: none; }
}
@page { margin: 16mm; }
@media print {
  html { font-size: 9.5pt; }
  body { max-width: none; padding: 0; }
  h2 { margin-top: 1.5rem; }
  section:has(.stacked) { break-inside: avoid; }
  th, td { padding-block: .25rem; }
}
)css";

}  // namespace wasserfit::cli::html
