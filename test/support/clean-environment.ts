// No test, and no process that a test starts, may pick up the developer's own credentials.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|OPENAI|UPSTASH|GITHUB_TOKEN|GH_TOKEN|GITLAB|CLOUDFLARE|LINEAR|SLACK)/.test(name))
    delete process.env[name];
}
