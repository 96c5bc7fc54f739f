import { ruleCases } from "../../../support/rule-cases.ts";

const faulty = (name, text, expected) => [name, "db/roles.sql", `»${text};`, { severity: "High", ...expected }];
const safe = (name, text) => [name, "db/roles.sql", `${text};`];

ruleCases("overbroad-grant", {
  faulty: [
    faulty("all on a schema's tables", "GRANT ALL PRIVILEGES ON ALL TABLES IN SCHEMA shop TO web"),
    faulty("all on one table", "GRANT ALL ON shop.orders TO web", {
      severity: "Medium",
      title: "`web` is given `ALL` on `shop.orders`",
    }),
    faulty("PUBLIC", "GRANT SELECT, UPDATE ON orders TO ROLE PUBLIC"),
    faulty("default privileges", "ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT ON TABLES TO PUBLIC"),
    faulty("every database", "GRANT SELECT ON *.* TO 'web'@'%'"),
    faulty("ACCOUNTADMIN", "GRANT ROLE ACCOUNTADMIN TO USER loader"),
    faulty("a superuser", "CREATE ROLE web WITH LOGIN SUPERUSER", { title: "`web` is given `SUPERUSER`" }),
    faulty("sysadmin", "ALTER SERVER ROLE [sysadmin] ADD MEMBER [web]"),
    faulty("db_owner", "EXEC sp_addrolemember N'db_owner', N'web'"),
  ],
  safe: [
    safe("the schema named public", "GRANT SELECT ON ALL TABLES IN SCHEMA public TO reports"),
    safe("a revocation", "REVOKE ALL PRIVILEGES ON orders FROM PUBLIC;\nREVOKE GRANT OPTION FOR ALL ON a FROM b"),
    safe("the role hierarchy", "USE ROLE ACCOUNTADMIN;\nGRANT ROLE loader TO ROLE SYSADMIN"),
    safe("an owner", "GRANT ALL ON SCHEMA shop TO shop_owner"),
    safe("rights that reach no data", "GRANT USAGE ON *.* TO 'web'@'%';\nCREATE ROLE web NOSUPERUSER"),
  ],
});
