export default 'outer'
