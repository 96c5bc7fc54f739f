import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("broken-format", {
  faulty: [
    ["too few values", "a.py", 'def f(a):\n»    return "%s and %s" % (a,)'],
    ["too many values", "a.py", 'def f(a):\n»    return "{}".format(a, a)'],
    ["sprintf", "a.php", "<?php\n»$text = sprintf('%s of %d', $a);"],
    ["a lost f", "a.py", 'def f(name):\n»    raise ValueError("no {name}")'],
    ["quotes for backticks", "a.js", "function f(name) {\n»  throw new Error('no $" + "{name}');\n}"],
  ],
  safe: [
    [
      "escapes and numbered places",
      "a.py",
      'def f(a):\n    return "%d%%" % (a,), "{0} {0}".format(a), "{{}} {}".format(a)',
    ],
    ["spread values", "a.php", "<?php\n$text = sprintf('%s of %d', ...$a);"],
    ["a template for later", "a.py", 'def f(name):\n    return render("hello {name}")'],
  ],
});
