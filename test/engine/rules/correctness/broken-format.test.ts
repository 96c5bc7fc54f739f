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

const go = (line) => `package a\nimport "fmt"\nfunc f(a int) {\n${line}\n}\n`;
const method = (line) => `class A {\n  void F(int a, Object[] values) {\n${line}\n  }\n}\n`;
ruleCases("broken-format", {
  faulty: [
    ["a lost value in Go", "a.go", go('»\tfmt.Printf("%v of %d", a)')],
    ["a lost value in Java", "A.java", method('»    String.format("%s of %s%n", a);')],
    ["a lost value in C#", "A.cs", method('»    string.Format("{0} of {1}", a);')],
    ["a lost value of a translation", "a.php", '<?php\n»echo sprintf(__("%s of %s"), $a);\n'],
    ["a format in two parts", "a.php", '<?php\n»echo gettext(sprintf("Another %s " . "is running"), $name);\n'],
    ["a name that is not given", "a.py", '»a = "{name}".format(title=1)\n'],
    ["values that lost their brackets", "a.py", '»print("%s of %s" % a, b)\n'],
    ["text that is added", "a.php", '<?php\n»echo "Total: " + $a;\n'],
    ["a query with a value too few", "a.js", '»db.query("SELECT a FROM b WHERE c = ? AND d = ?", [c]);\n'],
    ["a query with no values", "a.php", '<?php\n$sql = "DELETE FROM a WHERE b = ?";\n»Db::write($sql);\n'],
    ["a query with a value too many", "a.py", '»cursor.execute("UPDATE a SET b = %s", (b, c))\n'],
  ],
  safe: [
    ["a call with two results", "a.go", go('\tfmt.Printf("%v of %v", both())')],
    ["an array for all values", "A.java", method('    String.format("%s of %s", values);')],
    ["the key of a message", "a.php", '<?php\necho sprintf($lang->__("mail.footer"), $link);\n'],
    ["a pair in a variable", "a.py", 'print("%s of %s" % pair)\n'],
    ["a number in quotes", "a.php", '<?php\necho "1.5" + $a, "Total: " . $a;\n'],
    ["a query that is only prepared", "a.js", 'const find = db.query("SELECT a FROM b WHERE c = ?");\n'],
    ["a question mark in a query's text", "a.js", `db.query("SELECT a FROM b WHERE c = 'why?' AND d = ?", [d]);\n`],
  ],
});

ruleCases("broken-format", {
  faulty: [
    [
      "a detail that is no template",
      "a.py",
      'def f(name):\n    »raise HTTPException(status_code=404, detail="No {name}")',
    ],
  ],
  safe: [["a description of a place", "a.py", 'def f(name):\n    return Field(description="Use {name} for the user")']],
});
