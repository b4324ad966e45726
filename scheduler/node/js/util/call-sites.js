module.exports = function getCallSites(count = 10) {
  const { prepareStackTrace, stackTraceLimit } = /** @type {any} */ (Error)
  Object.assign(Error, {
    prepareStackTrace: (_, sites) => sites,
    stackTraceLimit: typeof count === 'number' ? count : 10,
  })
  const sites = /** @type {any} */ (new Error().stack)
  Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  return sites.map((site) => ({
    functionName: site.getFunctionName()?.replace('Object.<anonymous>', '') ?? '',
    scriptName: site.getFileName(),
    lineNumber: site.getLineNumber(),
    column: site.getColumnNumber(),
    columnNumber: site.getColumnNumber(),
  }))
}
