# PowerShell's own Show-Command, which logs the command line that its form made.
. "$PSScriptRoot\common.ps1"
function global:Send-Parcel([Parameter(Mandatory)][string]$Address, [ValidateSet('Post', 'Rail')][string]$Carrier, [switch]$Insured) { }
Log "ready $PID 0"
Log "command $(Show-Command Send-Parcel -PassThru)"
