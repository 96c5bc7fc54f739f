import { resolves } from "../resolution-cases.ts";

resolves({
  "PSR-4, use and static calls": `
== composer.json
{ "autoload": { "psr-4": { "Shop\\\\": "src/" } } }
== src/Money/Sums.php
<?php
namespace Shop\\Money;
class Sums {
  public static function total($n) {} @def
  function a() { self::total(1); } @call
}
== src/A.php
<?php
namespace Shop;
use Shop\\Money\\Sums as S;
use Library\\Sums;
S::total(1); @call
Money\\Sums::total(1); @call
\\Shop\\Money\\Sums::total(1); @call
Sums::total(1);
`,
  functions: `
== functions.php
<?php
namespace Shop;
function total() {} @def
total(); @call
\\total();
== a.php
<?php
use function Shop\\total;
total(); @call
`,
  "receivers and traits": `
== Fills.php
<?php
trait Fills {
  public function fill() {} @def
}
== Cart.php
<?php
class Cart { use Fills; static function open(): static {} }
class Basket { function fill() {} }
== Shop.php
<?php
class Shop {
  private $assigned;
  function __construct(private Cart $cart, Cart $other) { $this->assigned = $other; }
  function run(?Cart $maybe, Basket $basket, $any) {
    $this->cart->fill(); @call
    $this->assigned->fill(); @call
    $maybe?->fill(); @call
    Cart::open()->fill(); @call
    (new Cart())->fill(); @call
    if ($any instanceof Cart) { $any->fill(); } @call
    $basket->fill();
  }
}
`,
  constructors: `
== a.php
<?php
class Base {
  function __construct($n) {} @def
  static function make() { return new self(1); } @call
}
class Child extends Base {
  function __construct() { parent::__construct(1); } @call
}
new Base(1); @call
new Child();
`,
  dispatch: `
== a.php
<?php
interface Store { function save(); }
class Disk implements Store {
  function save() {} @def
}
function run(Store $store) { $store->save(); } @likely
`,
});
