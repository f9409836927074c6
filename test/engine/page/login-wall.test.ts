import { expect, test } from 'vitest'
import { isLoginWall } from '../../../engine/page/login-wall.ts'
import { parsePage } from '../../../engine/page/parse.ts'

const form = (action = '/login') => `<form action="${action}"><input name="who"><input type="password"></form>`
const LOGIN = `<title>Sign in</title>${form()}`
const STORY = `<title>Tides</title><h1>Tides</h1><p>${'The tide came in. '.repeat(40)}</p>`

test.each([
  ['a redirect to the form', '/story', '/login?next=/story', LOGIN, true],
  ['a front page that leads to the form', '/', '/users/sign_in', LOGIN, true],
  ['a form at an address of any name', '/story', '/gate', form('/gate'), true],
  ['a form that asks for the name first', '/story', 'https://sso.example.net/a', '<h1>Welcome</h1><input>', true],
  ['a form in the place of the story', '/story', '/story', LOGIN, true],
  ['a demand in the place of the story', '/story', '/story', `<h1>Log in to continue</h1>${form('')}`, true],
  ['a wall before a story about log-ins', '/why-login-fails', '/login', LOGIN, true],
  ['the form by its own address', '/login', '/login', LOGIN, false],
  ['the form by its old address', '/signin.php', '/account/login', LOGIN, false],
  ['the form by an address of any name', '/portal', '/portal/', `<title>Sign in</title>${form('')}`, false],
  ['a front page that is a form', '/', '/', LOGIN, false],
  ['a story with a form beside it', '/story', '/story', STORY + form(), false],
  ['a story that moved, with a form beside it', '/s/1', '/tides', STORY + form(), false],
  ['a short note with a form beside it', '/note', '/note', `<h1>Closed today</h1>${form()}`, false],
  ['a talk at a conference', '/s/1', '/sessions/tides', STORY, false],
  ['a talk with a form beside it', '/s/1', '/sessions/tides', STORY + form(), false],
])('%s', (_name, asked, landed, html, isWall) => {
  const at = (path) => new URL(path, 'https://example.org').href
  expect(isLoginWall(parsePage(html, at(landed)), at(asked))).toBe(isWall)
})
