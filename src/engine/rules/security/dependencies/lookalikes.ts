import { distance } from "fastest-levenshtein";
import type { Ecosystem } from "./manifests.ts";

/** Packages so widely used that their names attract squatters. Short names have too many honest neighbours. */
const FAMOUS: Partial<Record<Ecosystem, string>> = {
  npm: "lodash express react-dom axios moment webpack typescript eslint prettier commander dotenv cross-env mongoose jquery nodemon jsonwebtoken body-parser socket.io electron puppeteer underscore sequelize node-fetch nodemailer tailwindcss",
  pypi: "requests urllib3 numpy pandas django setuptools python-dateutil beautifulsoup4 matplotlib cryptography sqlalchemy pillow pyyaml colorama tensorflow scikit-learn selenium fastapi pydantic pytest psycopg2",
  cargo: "serde-json tokio reqwest anyhow thiserror chrono rust-decimal tracing lazy-static",
  gem: "nokogiri devise sidekiq rubocop bundler activesupport activerecord rest-client faraday capybara",
  nuget: "newtonsoft.json serilog automapper fluentvalidation microsoft.entityframeworkcore",
  composer: "guzzlehttp/guzzle monolog/monolog laravel/framework symfony/console phpunit/phpunit",
};
/** Real packages that happen to be one edit from a famous one. */
const HONEST = new Set("tslint dotenvx psycopg pyaml grequests ipytest djongo".split(" "));

/** Registries other than npm take `-` and `_` for the same. */
export function normalName(name: string, ecosystem: Ecosystem): string {
  return ecosystem === "npm" ? name : name.toLowerCase().replaceAll("_", "-");
}

function isSwapped(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, position) => letter !== b[position]);
  return at !== -1 && `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}` === b;
}

/** The famous package that a name is one slip of the keyboard away from. */
export function lookalikeOf(name: string, ecosystem: Ecosystem): string | undefined {
  if (HONEST.has(name)) return undefined;
  return FAMOUS[ecosystem]
    ?.split(" ")
    .find(
      (famous) =>
        Math.abs(famous.length - name.length) <= 1 && (distance(name, famous) === 1 || isSwapped(name, famous)),
    );
}
