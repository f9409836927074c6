import { serveRoutes } from './browser.ts'

export const SESSION = 'k7x2q9session'

const FORM = `<!doctype html><title>Log in</title><h1>Log in</h1>
<form method="post" action="/enter"><input name="who"><input type="password" name="word"><button autofocus>Go</button></form>`

/** Two pages that send strangers to a form. `cookies` has the header of each request for them. */
export async function serveMembersSite() {
  const cookies = []
  const html = { 'content-type': 'text/html', 'cache-control': 'max-age=600' }
  const forMembers = (title) => (request, response) => {
    cookies.push(request.headers.cookie)
    if (!request.headers.cookie?.includes(`id=${SESSION}`)) response.writeHead(302, { location: '/login' }).end()
    else response.writeHead(200, html).end(`<!doctype html><title>${title}</title><p>${title} of the rowing club.</p>`)
  }
  const site = await serveRoutes({
    '/login': FORM,
    '/enter': (_request, response) =>
      response.writeHead(303, { location: '/minutes', 'set-cookie': `id=${SESSION}; Path=/; HttpOnly` }).end(),
    '/minutes': forMembers('Minutes'),
    '/accounts': forMembers('Accounts'),
  })
  return { ...site, cookies }
}
