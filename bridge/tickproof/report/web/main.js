import { matrixPage } from "./matrix-page.js";
import { runPage } from "./run-page.js";
import { seriesPage } from "./series-page.js";
import { keepTheme } from "./theme.js";

const PAGES = { matrix: matrixPage, run: runPage, series: seriesPage };

const data = JSON.parse(document.getElementById("data").textContent);
keepTheme();
PAGES[data.page](document.body, data);
document.body.dataset.ready = "true";
