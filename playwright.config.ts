import { defineConfig } from '@playwright/test'
import { CONTEXT_OPTIONS, LAUNCH_OPTIONS } from './test/support/workbench.ts'

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  use: { ...CONTEXT_OPTIONS, launchOptions: LAUNCH_OPTIONS, actionTimeout: 30_000, screenshot: 'only-on-failure' },
})
