# A grid whose cells are hard to export, one whose rows keep moving, and a long list view, in either toolkit.
param([string]$Toolkit)
. "$PSScriptRoot\common.ps1"
if ($Toolkit -eq 'wpf') { Use-Wpf } else { Use-Forms }
$face = [char]::ConvertFromUtf32(0x1F600)
$awkward = New-Table Label, Amount, Secret, Internal
'=SUM(A1)|-5', '@home|-1,234.50', "two`r`nlines|+x", "say ""hi"" $face|", 'plain|-2-3' |
    ForEach-Object { [void]$awkward.Rows.Add($_.Split('|') + 'hunter2' + 'unseen') }
$events = New-Table Number:int, Text
1..600 | ForEach-Object { [void]$events.Rows.Add($_, "event $_") }
$files = New-Table File, Bytes:int
1..400 | ForEach-Object { [void]$files.Rows.Add("file-$_.txt", 3 * $_) }
$prose = "one $face$face two`r`nthree $face two`r`nend"
function Add-Event {
    $row = $events.NewRow()
    $row.Number = -$events.Rows.Count
    $events.Rows.InsertAt($row, 0)
}

if ($Toolkit -eq 'wpf') {
    $window = New-WpfWindow @'
<Window Title="Awkward" Left="20" Top="20" Width="600" Height="760"><StackPanel>
 <DataGrid Name="Cells" Height="170" AutoGenerateColumns="False"><DataGrid.Columns>
  <DataGridTextColumn Header="Label" Binding="{Binding Label}"/>
  <DataGridTextColumn Header="Internal" Binding="{Binding Internal}" Visibility="Collapsed"/>
  <DataGridTextColumn Header="Amount" Binding="{Binding Amount}"/>
  <DataGridTemplateColumn Header="Secret" ClipboardContentBinding="{Binding Secret}"><DataGridTemplateColumn.CellTemplate>
   <DataTemplate><PasswordBox Password="hunter2"/></DataTemplate>
  </DataGridTemplateColumn.CellTemplate></DataGridTemplateColumn>
 </DataGrid.Columns></DataGrid>
 <DataGrid Name="Feed" Height="140"/>
 <ListView Name="Folder" Height="200"><ListView.View><GridView>
  <GridViewColumn Header="File" DisplayMemberBinding="{Binding File}" Width="120"/>
  <GridViewColumn Header="Bytes" DisplayMemberBinding="{Binding Bytes}" Width="80"/>
 </GridView></ListView.View></ListView>
 <TextBox Name="Plain" AcceptsReturn="True" Height="70"/><RichTextBox Name="Rich" Height="110"/>
</StackPanel></Window>
'@
    $Cells.ItemsSource = $awkward.DefaultView
    $Feed.ItemsSource = $events.DefaultView
    $Folder.ItemsSource = $files.DefaultView
    $Plain.Text = $prose
    $Rich.AppendText($prose)
    $ticker = [Windows.Threading.DispatcherTimer]::new('Normal')
    function Get-Text($box) {
        if ($box -eq $Plain) { $box.Text } else { [Windows.Documents.TextRange]::new($box.Document.ContentStart, $box.Document.ContentEnd).Text }
    }
    function Get-ChosenFiles { $Folder.SelectedItems.File | Sort-Object }
    function Get-TopFile {
        $border = [Windows.Media.VisualTreeHelper]::GetChild($Folder, 0)
        [Math]::Floor([Windows.Media.VisualTreeHelper]::GetChild($border, 0).VerticalOffset)
    }
} else {
    $form = [Windows.Forms.Form]@{ Text = 'Awkward'; StartPosition = 'Manual'; Left = 20; Top = 20; Width = 600; Height = 760 }
    Add-Control $form DataGridView @{ Name = 'Cells'; Width = 580; Height = 170; DataSource = $awkward }
    Add-Control $form DataGridView @{ Name = 'Feed'; Top = 170; Width = 580; Height = 140; DataSource = $events }
    Add-Control $form ListView @{ Name = 'Folder'; Top = 310; Width = 580; Height = 200; View = 'Details'; FullRowSelect = $true }
    Add-Control $form TextBox @{ Name = 'Plain'; Top = 510; Width = 580; Height = 70; Multiline = $true; Text = $prose }
    Add-Control $form RichTextBox @{ Name = 'Rich'; Top = 580; Width = 580; Height = 110; Text = $prose }
    $Cells.add_DataBindingComplete({ $this.Columns['Internal'].Visible = $false })
    $Cells.add_CellFormatting({ if ($_.ColumnIndex -eq 2 -and $_.Value -is [string]) { $_.Value = '********' } })
    'File', 'Bytes' | ForEach-Object { [void]$Folder.Columns.Add($_, 120) }
    $files.Rows | ForEach-Object { [void]$Folder.Items.Add($_.File).SubItems.Add("$($_.Bytes)") }
    $ticker = [Windows.Forms.Timer]::new()
    function Get-Text($box) { $box.Text }
    function Get-ChosenFiles { $Folder.SelectedItems.Text | Sort-Object }
    function Get-TopFile { $Folder.TopItem.Index }
}
$ticker.Interval = if ($Toolkit -eq 'wpf') { [TimeSpan]::FromMilliseconds(30) } else { 30 }
$ticker.add_Tick({ Add-Event })
if ($Toolkit -eq 'wpf') { Show-WpfWindow $window } else { Show-Form $form }
