import fc from 'fast-check'
import { expect, it } from 'vitest'
import {
  attributesWithoutCredentials,
  pageWithoutCredentials,
  withoutCredentials,
} from '../../../engine/page/credentials.ts'
import { parsePage } from '../../../engine/page/parse.ts'

it.each([
  ['http://h.test/p?access_token=A#id_token=B', 'http://h.test/p'],
  ["https://me:it's@h.test/?id=7&session=abc&q=a+b%20c#top", 'https://h.test/?id=7&q=a+b%20c#top'],
  ['logout?csrf=1&amp;to=home', 'logout?to=home'],
  ['/a?id=7&amp;PHPSESSID=f00&amp;b=1', '/a?id=7&amp;b=1'],
  ['/cart;jsessionid=0AF3.node1?item=2', '/cart?item=2'],
  ['/(S(lit3py55t21z5v55vlm25s55))/a.aspx', '/a.aspx'],
  ['/#/inbox?authToken=x&tab=2', '/#/inbox?tab=2'],
  ['/in?next=/a?token=x&id=7', '/in?next=/a&id=7'],
  [
    '/in?next=https%3A%2F%2Fu%3Ap%40h.test%2F%C3%A9%3Fid%3D7%26token%3Dx',
    '/in?next=https%3A%2F%2Fh.test%2F%C3%A9%3Fid%3D7',
  ],
  ['/a?u=%2Fb%3Fv%3D%252Fc%253Fsid%253Dxyz', '/a?u=%2Fb%3Fv%3D%252Fc'],
  ['/f.png?w=9&X-Amz-Credential=a%2Fb&X-Amz-Signature=c', '/f.png?w=9'],
  ['/back?code=4/0AbCx9zQ1&state=xyz1', '/back?state=xyz1'],
  ['/map?key=AIzaSyD4x9Qk27bb&user%5Bpassword%5D=a(b)c', '/map'],
  ['/v?t=eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln&id=7', '/v?id=7'],
  ['a.png?sig=x, b.png?w=2&sig=y 2x', 'a.png, b.png?w=2 2x'],
  ['background:url(a.png?token=x);color:#fff', 'background:url(a.png);color:#fff'],
  ['5; url=/next?session=x', '5; url=/next'],
  ['http://u:p@h.test/?api_key=x: It answered 404.', 'http://h.test/: It answered 404.'],
])('cleans %s', (text, cleaned) => {
  expect(withoutCredentials(text)).toBe(cleaned)
  expect(withoutCredentials(cleaned)).toBe(cleaned)
})

it.each([
  '/p?id=7&&q=token&empty=&flag#section-2',
  '/bills?session=2019-20&state=new-hampshire&code=CS101&key=title&author=me&pageToken=CAUQAA',
  '/go?to=https%3a%2f%2fh.test%2f%3Fq%3Da+b&bad=%E9%',
  '/play?code=fn+main%28%29+%7B%7D&session=true',
  'https://h.test/@name/pkg@1?',
  'mailto:desk@h.test?subject=password',
  'Why? Because a=b. #1',
])('keeps %s', (text) => expect(withoutCredentials(text)).toBe(text))

it('takes a token from among any ordinary parameters, and leaves them as they were', () => {
  const parameters = fc.array(fc.tuple(fc.constantFrom('id', 'q', 'page'), fc.stringMatching(/^[\w +é/]*$/)))
  const written = (pairs) => `https://h.test/p?${new URLSearchParams([['a', '1'], ...pairs])}`
  fc.assert(
    fc.property(parameters, fc.string({ minLength: 1 }), parameters, (before, token, after) => {
      expect(withoutCredentials(written([...before, ['token', token], ...after]))).toBe(written([...before, ...after]))
    }),
    { seed: 1 },
  )
})

it.each([
  [{ name: 'csrf-token', content: 'x' }, { content: '' }],
  [{ type: 'hidden', name: 'n', value: 'x' }, { value: '' }],
  [
    { 'data-api-key': 'x', 'data-key': 'row-1', nonce: 'x' },
    { 'data-api-key': '', nonce: '' },
  ],
  [{ 'data-props': '{"id":"7","csrfToken":"x"}' }, { 'data-props': '{"id":"7","csrfToken":""}' }],
  [{ onclick: "go('/a?sid=x')" }, { onclick: "go('/a')" }],
  [{ name: 'description', content: 'A token of thanks', class: 'token secret', accesskey: 's' }, {}],
])('cleans the attributes %j', (attrs, changes) => {
  expect(attributesWithoutCredentials(attrs)).toEqual({ ...attrs, ...changes })
})

it('cleans a link that spells out its address, and leaves the author’s text', () => {
  const html = '<base href="/?sid=S3"><a href="/feed?token=S3">/feed?token=S3</a><p>Add ?token=YOURS'
  const page = JSON.stringify(pageWithoutCredentials(parsePage(html, 'https://h.test/?session=S3')))
  expect(page).not.toContain('S3')
  expect(page).toContain('Add ?token=YOURS')
})
