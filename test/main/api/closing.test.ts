import { expect, it, vi } from 'vitest'
import { App } from '../../../main/api/app.ts'

it('closes a service that starts after the app has closed', async () => {
  const app = new App({ browser: { close() {} } })
  await app.close()
  const close = vi.fn()
  app.onClose(close)
  await vi.waitFor(() => expect(close).toHaveBeenCalledOnce())
})
