import { resolves } from "../resolution-cases.ts";

resolves({
  CommonJS: `
== lib/money.js
function total(n) { return n; } @def
module.exports = { total, sum: total };
== a.js
const { total } = require("./lib/money");
total(1); @call
== b.js
const money = require("./lib/money");
money.sum(1); @call
require("./lib/money").total(1); @call
require("other").total(1);
`,
  "a module that is a function, passed on by an index": `
== lib/create.js
module.exports = create;
function create() {} @def
== index.js
module.exports = require("./lib/create");
== examples/a.js
const create = require("..");
create(); @call
== examples/b.js
const make = require("../lib/create");
make(); @call
`,
  prototypes: `
== view.js
function View() {}
View.prototype.render = function render() {}; @def
View.prototype.show = function () {
  this.render(); @call
};
module.exports = View;
== a.js
const View = require("./view");
new View().render(); @call
function render() {}
render();
`,
  "an object built by assignments": `
== response.js
const res = {};
module.exports = res;
res.set =
res.header = function header(name) {}; @def
res.json = function () {
  this.set("a"); @call
};
== a.js
module.exports = (req, res) => {
  res.header("a"); @likely
  res.header(); @likely
  req.header("a");
};
`,
  "scripts of one page": `
== public/a.js
function showMenu() {} @def
== public/b.js
showMenu(); @call
== server/c.js
showMenu();
`,
  components: `
== Button.jsx
export function Button() { return null; } @def
== Page.jsx
import { Button } from "./Button";
export const Page = () => <Button />; @call
`,
});
