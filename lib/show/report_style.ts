/** The report's style sheet. It follows the reader's choice of light or dark. */
export const REPORT_STYLE = `
:root { color-scheme: light dark; --rule: rgba(128,128,128,0.25); --wash: rgba(128,128,128,0.08) }
body { max-width: 58rem; margin: 0 auto; padding: 2rem 1.25rem 4rem; font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.7rem }
h2 { margin: 2.5rem 0 0; padding-top: 1.25rem; border-top: 1px solid var(--rule); font-size: 1.25rem }
section > p { margin: 0.25rem 0 1.25rem; max-width: 44rem }
.recipe { margin: 0.25rem 0 1.25rem; font-family: ui-monospace, monospace; font-size: 0.9rem }
.recipe span { display: inline-block; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); gap: 0.5rem }
dl div { display: flex; flex-direction: column-reverse; justify-content: flex-end; padding: 0.6rem 0.9rem; border-radius: 6px; background: var(--wash) }
dt { opacity: 0.72 }
dd { margin: 0; font-size: 1.45rem; font-weight: 600 }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem }
a { color: light-dark(#1f63a3, #82b8ea) }
figure { margin: 0 0 1.25rem }
svg { max-width: 100%; height: auto }
.table { margin-bottom: 1.5rem; overflow-x: auto; font-size: 0.9rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid var(--rule); vertical-align: top }
.text { text-align: start }
td.text { min-width: 7.5em; overflow-wrap: anywhere }
.number { text-align: right }
th { background: var(--wash) }
summary { cursor: pointer }
.page { margin: 0.4rem 0; border: 1px solid var(--rule); border-radius: 6px; overflow-wrap: anywhere }
.page > summary { padding: 0.5rem 0.8rem }
.page > summary bdi { font-weight: 600; margin-right: 0.5rem }
.page > summary span { opacity: 0.72 }
.page > div { padding: 0.5rem 1rem 1rem; border-top: 1px solid var(--rule); font-size: 0.9rem }
.narrow { display: none }
@media (max-width: 46rem) {
  .wide, thead { display: none }
  .narrow, table, tbody { display: block }
  dl { grid-template-columns: repeat(auto-fit, minmax(6.2rem, 1fr)) }
  dl div { padding: 0.5rem 0.6rem }
  dd { font-size: 1.1rem }
  tr { display: flex; flex-wrap: wrap; gap: 0.1rem 1rem; padding: 0.5rem 0; border-top: 1px solid var(--rule) }
  td { padding: 0; border: none }
  td:empty { display: none }
  td::before { content: attr(data-name) " "; opacity: 0.72 }
  td.text { width: 100% }
  td.number { font-weight: 600 }
  td.number::before { font-weight: normal }
  .page > div { padding: 0.5rem }
  .line { flex-wrap: wrap }
  .line > * { width: 100% !important; margin-left: 0 !important; font-size: 0.85rem }
}
`;
