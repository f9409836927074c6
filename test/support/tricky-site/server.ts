import { execFileSync } from 'node:child_process'
import { createHash, X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { TRICKY_FILES, TRICKY_PAGES } from './pages.ts'

function makeCertificate() {
  const folder = mkdtempSync(join(tmpdir(), 'pagewalk-certificate-'))
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout key -out cert'
  try {
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'pipe' })
    return { key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** The site over HTTPS on loopback. Only a browser that is opened with `trustedKey` accepts its certificate. */
export async function serveTrickySite() {
  const certificate = makeCertificate()
  const server = createServer(certificate, ({ url }, response) => {
    const [type, content] = TRICKY_FILES[url] ?? ['text/html; charset=utf-8', TRICKY_PAGES[url]?.html]
    response.writeHead(content ? 200 : 404, { 'content-type': type }).end(content)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const publicKey = new X509Certificate(certificate.cert).publicKey.export({ type: 'spki', format: 'der' })
  return {
    url: `https://127.0.0.1:${server.address().port}`,
    trustedKey: createHash('sha256').update(publicKey).digest('base64'),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  }
}
