# PowerShell's own Out-GridView, which logs the rows that were picked.
. "$PSScriptRoot\common.ps1"
Log "ready $PID 0"
$picked = 1..40 | ForEach-Object { [pscustomobject]@{ Part = "part-$_"; Units = 1000 + $_ } } | Out-GridView -Title 'Pick parts' -PassThru
Log "picked $($picked.Part)"
