// Runs Khronos's validator on each file, and fails if any has an error.
const { readFileSync } = require("fs");
const { validateBytes } = require("gltf-validator");

(async () => {
    const files = process.argv.slice(2);
    let faulty = 0;
    for (const file of files) {
        const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
        faulty += issues.numErrors > 0;
        for (const issue of issues.messages.filter((message) => message.severity === 0).slice(0, 3))
            console.log(file, issue.code, issue.pointer, issue.message);
    }
    console.log(`${files.length - faulty} of ${files.length} files have no error`);
    process.exitCode = faulty > 0 ? 1 : 0;
})();
