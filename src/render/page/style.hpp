#pragma once

#include <string_view>

namespace logitude {

/// What a report adds to `html_style`.
inline constexpr std::string_view report_style = R"(h1 { font-size: 1.7rem; line-height: 1.25 }
h2 { font-size: 1.25rem; margin: 2.6rem 0 .7rem; padding-bottom: .2rem; border-bottom: 1px solid #d0d0d0 }
a { color: #005a8f }
:focus-visible { outline: 2px solid #005a8f; outline-offset: 2px }
nav { display: flex; flex-wrap: wrap; gap: 0 1.1rem; margin-top: .8rem; font-size: .9rem }
nav a { padding: .25rem 0 }
ul { padding-left: 1.2rem }
li { margin: .4rem 0 }
figure { margin: 1.8rem 0 }
figure svg { display: block; max-width: 100%; height: auto; zoom: 1.2 }
figure .narrow { display: none }
figcaption { margin-top: .3rem; color: #505050; font-size: .9rem }
.letters { position: absolute; width: 0; height: 0 }
pre, code { font: .9rem/1.45 ui-monospace, monospace; overflow-wrap: anywhere }
pre { padding: .7rem; background: #f4f4f4; white-space: pre-wrap }
dt { font-weight: 600 }
dd { margin: 0 0 .6rem }
#explorer { padding: .3rem 1rem 1rem; border: 1px solid #d0d0d0; border-radius: .4rem }
#explorer label { display: block; margin: .7rem 0 .2rem; font-weight: 600 }
#explorer select { max-width: 100%; padding: .4rem; font: inherit }
#explorer input { width: 100%; height: 2rem; margin: 0; accent-color: #0072b2 }
#explorer output { display: block; min-height: 3em }
.bars { display: grid; grid-template-columns: auto 1fr minmax(3.5em, auto); gap: .4rem .7rem; align-items: center;
  margin: .7rem 0; font-variant-numeric: tabular-nums; print-color-adjust: exact }
.track { background: #ececec }
.track span { display: block; height: 1rem; background: #707070 }
.track #after-bar { background: #0072b2 }
@media screen and (max-width: 34rem) {
  body { margin-top: 1rem }
  h1 { font-size: 1.4rem }
  table { font-size: .85rem }
  th[scope=row]:first-child { min-width: 6.5em }
  caption { min-width: 0 }
  /* A shadow at the edge says that a table goes on, until it is scrolled to its end. */
  .grid { background: linear-gradient(#fff, #fff) right / 1rem 100% no-repeat local,
    linear-gradient(to left, #0003, #0000) right / .8rem 100% no-repeat scroll }
  figure .wide { display: none }
  figure .narrow { display: block; zoom: 1.1 }
}
@media print {
  nav, #explorer .control { display: none }
  #explorer select { padding: 0; border: 0; background: none; appearance: none }
  h2 { margin-top: 1.4rem; break-after: avoid }
  figure, #explorer, dl { break-inside: avoid }
  figure svg { zoom: 1 }
  table { font-size: 9pt }
}
)";

}  // namespace logitude
