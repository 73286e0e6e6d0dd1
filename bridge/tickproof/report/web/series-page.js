import { counted, h, panel, prose, statusIcon } from "./dom.js";
import { fact, heading } from "./heading.js";

const KINDS = { scripted: "scripted", model: "model", unknown: "no model named", human: "by hand" };
const STATUSES = { passed: "pass", failed: "fail", unscored: "blocked", unfinished: "pending" };
const OUTCOMES = { unfinished: "not finished" };

/** The pass rates of one or more agents by family and level, and then the runs of each. */
export function seriesPage(body, data) {
  body.append(
    heading(data, null),
    h("main", {}, ratesPanel(data.agents), data.agents.map(agentPanel)),
  );
}

function ratesPanel(agents) {
  const [families, levels] = ["family", "level"].map((key) => groupsOf(agents, key));
  const columns = levels.map((level) => h("th", { scope: "col" }, levelName(level)));
  const family = (name) =>
    h(
      "tbody",
      { "data-family": name ?? "all" },
      h(
        "tr.group",
        {},
        h("th", { colspan: levels.length + 1, scope: "rowgroup" }, name ?? "All families"),
      ),
      agents
        .filter((agent) => agent.rates.some((rate) => rate.family === name))
        .map((agent) =>
          h(
            "tr",
            { "data-agent": agent.name },
            h("th", { scope: "row" }, agent.name, " ", kindTag(agent)),
            levels.map((level) => rateCell(agent, name, level)),
          ),
        ),
    );
  const table = h("table", {}, h("thead", {}, h("tr", {}, h("td"), columns)), families.map(family));
  const key = "The band is Wilson's 95% interval, from 0 to 100%. Each mark opens its run.";
  return panel("rates", "Pass rates", h("span.hint", {}, key), table);
}

/** The families or levels that any agent had. Null stands for all, if there are several. */
function groupsOf(agents, key) {
  const found = new Set(agents.flatMap((agent) => agent.runs.map((run) => run[key])));
  return found.size > 1 ? [...[...found].sort(), null] : [...found];
}

function levelName(level) {
  return level ? `Level ${level}` : "All levels";
}

function kindTag(agent) {
  const status = agent.kind === "scripted" ? "blocked" : "none";
  return h("span.tag", { "data-status": status }, KINDS[agent.kind]);
}

function rateCell(agent, family, level) {
  const rate = agent.rates.find((it) => it.family === family && it.level === level);
  const runs = agent.runs.filter((run) => run.family === family && run.level === level);
  return h(
    "td",
    { "data-level": level ?? "all", "data-label": levelName(level) },
    rate ? rateParts(rate) : h("span.hint", {}, "not set"),
    runs.length > 0 && h("div.marks", {}, runs.map(runMark)),
  );
}

function rateParts({ passed, scored, unscored, unfinished, rate, interval }) {
  const apart = [unscored && `${unscored} unscored`, unfinished && `${unfinished} not finished`];
  const others = h("small.apart", {}, apart.filter(Boolean).join(", "));
  if (!scored) return [h("span.hint", {}, "no score"), others];
  const [low, high] = interval;
  const detail = `${passed} of ${scored} · ${percent(low)} to ${percent(high)}`;
  return [
    h("div.figures", {}, h("b", {}, percent(rate)), h("small", {}, detail)),
    h(
      "div.interval",
      { "aria-hidden": true },
      h("span", { style: { left: `${low * 100}%`, right: `${100 - high * 100}%` } }),
      h("i", { style: { left: `${rate * 100}%` } }),
    ),
    others,
  ];
}

function percent(share) {
  return `${Math.round(share * 100)}%`;
}

function runMark(run) {
  const title = `Run ${run.run}: ${OUTCOMES[run.outcome] ?? run.outcome}. ${run.reason}`;
  return h("a", { href: run.link, title, "aria-label": title }, statusIcon(STATUSES[run.outcome]));
}

function agentPanel(agent) {
  const lost = agent.failedAttempts;
  return panel(
    "agent-runs",
    agent.name,
    kindTag(agent),
    h("p", {}, prose(agent.reason)),
    h("dl.facts", {}, Object.entries(agent.facts).map(fact)),
    runList(counted(agent.runs.length, "run"), agent.runs),
    lost.length > 0 && runList(`${counted(lost.length, "attempt")} cut short, in no rate`, lost),
  );
}

function runList(title, runs) {
  const item = (run) =>
    h(
      "li",
      {},
      statusIcon(STATUSES[run.outcome]),
      h("a", { href: run.link }, `Run ${run.run}: ${run.fixture}, level ${run.level}`),
      h("span.hint", {}, run.class, run.score !== null && `, score ${run.score}`),
      h("span.reason", {}, prose(run.reason)),
    );
  return h("details", {}, h("summary", {}, title), h("ul", {}, runs.map(item)));
}
