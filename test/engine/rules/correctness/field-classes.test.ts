import { markedCases } from "../../../support/marked-changes.ts";

const using = (classes, line) =>
  `== models.py\n${classes}\n== a.py\nfrom models import Pet\ndef f(given):\n+    return ${line}\n    pass`;
const RECORD =
  'from dataclasses import dataclass\n@dataclass\nclass Pet:\n    """\n    kind: str\n    """\n    name: str\n    age: int = 0';
const shape = (more = "") =>
  `from pydantic import BaseModel\nclass Pet(BaseModel):\n    name: str\n    owner: str | None${more}`;
const django = (base = "models.Model") =>
  `from django.db import models\nclass Pet(${base}):\n    birth_date = models.DateField()\n    owner = models.ForeignKey("Owner")`;
const ALCHEMY =
  "from sqlalchemy import Column\nfrom sqlalchemy.orm import declarative_base\nBase = declarative_base()\nclass Pet(Base):\n    owner_id = Column()";

markedCases("wrong-arguments", {
  faulty: [
    [
      "a field that a record lacks",
      using(RECORD, "Pet(name=1, aeg=2)"),
      { title: "`Pet` has no field `aeg`", severity: "High" },
    ],
    ["a field that a record needs", using(RECORD, "Pet(age=2)"), { title: "`Pet` is made without `name`" }],
    ["a field that a shape drops", using(shape(), "Pet(name=1, years=2)"), { severity: "Medium" }],
    [
      "a field that a query filters by",
      using(django(), "Pet.objects.filter(born_on__lt=given)"),
      { title: "`Pet` has no field `born_on`" },
    ],
    ["a column that a row is made with", using(ALCHEMY, "Pet(keeper_id=1)"), { line: 3 }],
  ],
  safe: [
    ["a record with what it needs", using(RECORD, "Pet(name=1), Pet(1), Pet(**given)")],
    ["a shape without its optional field", using(shape(), "Pet(name=1)")],
    ["a shape with an alias", using(shape('\n    age: int = Field(alias="years")'), "Pet(name=1, years=2)")],
    [
      "a default that a subclass gives",
      using(`${shape().replace("Pet", "Animal")}\nclass Pet(Animal):\n    name: str = "Rex"`, "Pet()"),
    ],
    [
      "keys, relations and options",
      using(
        `${django()}\nclass Visit(models.Model):\n    pet = models.ForeignKey(Pet, related_name="vet_visits")`,
        "Pet.objects.get_or_create(pk=1, owner_id=2, visit__day=3, vet_visits=4, defaults={})",
      ),
    ],
    ["a table with a library's base", using(django("AbstractUser"), "Pet.objects.filter(is_staff=True)")],
  ],
});

markedCases("unknown-member", {
  faulty: [
    [
      "a column in a query",
      using(ALCHEMY, "given.filter(Pet.keeper_id == 1)"),
      { title: "`Pet` has no column `keeper_id`" },
    ],
  ],
  safe: [
    ["columns, and the library's own members", using(ALCHEMY, "Pet.query.filter(Pet.owner_id.in_(given), Pet.id > 1)")],
    [
      "a relation that another table adds",
      using(
        `${ALCHEMY}\nclass Owner(Base):\n    pets = relationship(Pet, backref="keeper")`,
        "given.filter(Pet.keeper == 1)",
      ),
    ],
  ],
});
