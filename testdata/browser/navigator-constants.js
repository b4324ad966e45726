// Packages read these to tell a browser from other hosts.
console.log(navigator.appCodeName, navigator.appName, navigator.product)
