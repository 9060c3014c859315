<defs>
<style>
text { font: 13px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1b2330 }
.title { font-size: 18px; font-weight: 700 }
.caption { font-size: 12.5px; fill: #5a6678 }
.name, .note { text-anchor: middle; stroke: #fff; stroke-opacity: .85; stroke-width: 3; stroke-linejoin: round; paint-order: stroke }
.note { font-weight: 600; fill: #7c2fd0 }
.name.small { font-size: 9px; stroke-width: 0 }
.paper { fill: #fff }
path { fill: none; fill-rule: evenodd; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round }
.shape { stroke: #2563c9; fill: #2563c9; fill-opacity: .13 }
.hit, .joint, .pin, #hatch path { stroke: #cc4405 }
.zone { stroke: #9a6b00; fill: #e0a000 }
.probe, .ghost, .ray, .miss, .path { stroke: #0b7d62 }
.probe, #go path { fill: #0b7d62 }
.fixed, .sink, .walls, .cell { stroke: #6b778a }
.fixed, .sink { fill: #6b778a }
.dot, .normal, .depth, .gap, .progress { stroke: #7c2fd0 }
#tip path { fill: #7c2fd0 }
@media (prefers-color-scheme: dark) {
text { fill: #e5eaf1 }
.caption { fill: #98a4b6 }
.name, .note { stroke: #131922 }
.note, #tip path { fill: #d2a8ff }
.paper { fill: #131922 }
.shape { stroke: #74aaff; fill: #74aaff }
.hit, .joint, .pin, #hatch path { stroke: #ff8f52 }
.zone { stroke: #e3b341; fill: #e3b341 }
.probe, .ghost, .ray, .miss, .path { stroke: #4fd6ae }
.probe, #go path { fill: #4fd6ae }
.fixed, .sink, .walls, .cell { stroke: #8894a6 }
.fixed, .sink { fill: #8894a6 }
.dot, .normal, .depth, .gap, .progress { stroke: #d2a8ff }
}
.shape.hit { fill: url(#hatch); fill-opacity: .5; stroke-width: 2 }
.probe.shape { stroke-width: 3 }
.shape.thin { fill: none; stroke-width: 2.5 }
.shape.thin.hit { stroke-dasharray: 9 6 }
.shape.speck { stroke-width: 5 }
.shape.speck.hit { stroke-width: 8; stroke-linecap: square }
.ghost, .miss, .gap, .sink { stroke-dasharray: 3 5 }
.cell { stroke-width: .7; stroke-opacity: .7 }
.zone { stroke-dasharray: 9 5 }
.joint { stroke-width: 1 }
.pin { stroke-width: 4.5 }
.dot { stroke-width: 7 }
.origin.ray { stroke-width: 10 }
.normal, .depth, .gap, .path, .walls { stroke-width: 2 }
.normal { marker-end: url(#tip) }
.miss { marker-end: url(#go) }
.progress { stroke-width: 3; stroke-linecap: butt }
</style>
<pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M2.5 0v5"/></pattern>
<marker id="tip" viewBox="0 0 10 10" refX="7" refY="5" markerWidth="4.5" markerHeight="4.5" orient="auto"><path d="M0 0l10 5-10 5z"/></marker>
<marker id="go" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="5.5" markerHeight="5.5" orient="auto"><path d="M0 0l10 5-10 5z"/></marker>
</defs>
