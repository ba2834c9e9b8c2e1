// Starts the page.
import { boards } from "./boards.js";
import { copyOnClick, element } from "./dom.js";
import { sliding } from "./sliding.js";
import { sqlBox } from "./sql-box.js";
import { currentLink, startTabs } from "./tabs.js";

startTabs({ boards, dominoes: sliding, sql: sqlBox });
copyOnClick(element("copy-link"), currentLink);
