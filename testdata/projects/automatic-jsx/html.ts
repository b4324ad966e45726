export const Fragment = ''
export async function jsx(tag: any, { children = [], ...props }: any): Promise<string> {
  if (typeof tag === 'function') return tag({ children, ...props })
  const inside = (await Promise.all([children].flat(2))).join('')
  return tag ? `<${tag}>${inside}</${tag}>` : inside
}
export { jsx as jsxs, jsx as jsxDEV }
