// Starts the page.
import { boards } from "./boards.js";
import { copyOnClick, element } from "./dom.js";
import { dominoes } from "./dominoes.js";
import { currentLink, startTabs } from "./link.js";
import { sqlBox } from "./sql-box.js";

startTabs({ boards, dominoes, sql: sqlBox });
copyOnClick(element("copy-link"), currentLink);
