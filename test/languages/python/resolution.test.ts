import { resolves } from "../resolution-cases.ts";

resolves({
  "packages, relative imports and re-exports": `
== src/shop/__init__.py
from .money import total as grand_total
== src/shop/money.py
def total(n): @def
    return n
== src/shop/orders/__init__.py
from ..money import total
from .. import money
total(1) @call
money.total(1) @call
def shadowed(total):
    total(1)
== app.py
import shop.money
import shop.money as m
from shop import grand_total
from shop.money import *
shop.money.total(1) @call
m.total(1) @call
grand_total(1) @call
total(1) @call
== other.py
from library import total
total(1)
`,
  receivers: `
== cart.py
import typing as t
class Cart:
    def add(self, n): @def
        pass
    def twice(self):
        self.add(1) @call
    def copy(self) -> t.Self: ...
    def entered(self: T) -> T:
        self.add(1) @call
    @classmethod
    def empty(cls):
        return cls()
class Gift(Cart):
    def wrap(self):
        super().add(1) @call
== use.py
from typing import Iterator, Optional
from cart import Cart, Gift
@contextmanager
def opened() -> Iterator[Cart]: ...
class Shop:
    def __init__(self, carts: dict[str, Cart]):
        self.cart = Cart()
        self.carts = carts
    @property
    def current(self) -> "Cart": ...
    def run(self, maybe: Optional[Cart], other):
        self.cart.add(1) @call
        self.current.copy().entered().add(1) @call
        maybe.add(1) @call
        Gift.empty().add(1) @call
        for key, one in self.carts.items():
            one.add(1) @call
        with opened() as entered:
            entered.add(1) @call
        other.add(1)
        if not isinstance(other, Cart):
            return
        other.add(1) @call
        set().add(1)
`,
  constructors: `
== a.py
class Base:
    def __init__(self, n): @def
        pass
    @classmethod
    def make(cls):
        return cls(1) @call
class Child(Base):
    def __init__(self):
        super().__init__(1) @call
        Base.__init__(self, 1) @call
Base(1) @call
Child()
`,
  dispatch: `
== a.py
class Store:
    def save(self): ...
    def flush(self):
        self.save() @likely
class Disk(Store):
    def save(self): ... @def
class Other:
    def save(self): ...
Other().save()
`,
  "a base from outside is no caller's way to a subclass": `
== a.py
from library import Group
class Base(Group): ...
class App(Base):
    def list_commands(self): @def
        return super().list_commands()
class Other(Group): ...
App().list_commands() @call
Other().list_commands()
`,
  "pytest fixtures": `
== app.py
class App:
    def run(self): ... @def
== tests/conftest.py
from app import App
@pytest.fixture
def app():
    return App()
== tests/test_app.py
def test_runs(app):
    app.run() @call
`,
});
