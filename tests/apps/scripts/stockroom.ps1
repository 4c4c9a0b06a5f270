# A form of a dozen controls, with menus and a dialog, beside a grid of any length, in either toolkit.
param([string]$Toolkit, [int]$Rows = 30, [int]$Seed = 1)
. "$PSScriptRoot\common.ps1"
if ($Toolkit -eq 'wpf') { Use-Wpf } else { Use-Forms }

$parts = New-Table Id:int, Part, Units:int, Bin
$random = [Random]::new($Seed)
$parts.BeginLoadData()
for ($id = 1; $id -le $Rows; $id++) { [void]$parts.Rows.Add($id, "part-$id", $random.Next(-50, 900), "bin $($id % 7)") }
$parts.EndLoadData()
$parts.AcceptChanges()

$order = New-Table Customer, Town, Quantity:int, Carrier, Express:bool, Priority:int, Notes
[void]$order.Rows.Add('', '', 1, 'Post', $false, 3, 'Leave it at the back door.')
$data = $order.DefaultView[0]
$carriers = [string[]]('Post', 'Rail', 'Air', 'Sea')
$regions = [ordered]@{ North = 'Oslo', 'Bergen'; South = 'Rome', 'Naples' }
$question = 'Discard this order?'
function Save-Order {
    Log "saved $(($order.Columns | ForEach-Object { $data[$_.ColumnName] }) -join '|')"
    $Status.Text = "Saved for $($data['Customer'])"
}

# The milliseconds that it takes to show twenty of its pages.
function Measure-Scrolling {
    (Measure-Command { 20..0 | ForEach-Object { Show-Row ([Math]::Min($_ * 40, $Rows - 1)) } }).TotalMilliseconds
}

if ($Toolkit -eq 'wpf') {
    $window = New-WpfWindow @'
<Window Title="Stockroom" Left="20" Top="20" Width="760" Height="560"><DockPanel>
 <Menu DockPanel.Dock="Top">
  <MenuItem Header="_File">
   <MenuItem Header="_Export"><MenuItem Name="Csv" Header="As _CSV"/><MenuItem Name="Pdf" Header="As _PDF"/></MenuItem>
   <MenuItem Header="_Print" IsEnabled="False"/>
  </MenuItem>
  <MenuItem Header="_View"><MenuItem Name="Lines" Header="_Grid lines" IsCheckable="True"/></MenuItem>
 </Menu>
 <StatusBar DockPanel.Dock="Bottom"><TextBlock Name="Status" Text="Ready"/></StatusBar>
 <StackPanel Width="240" Margin="4">
  <Label Content="Customer"/><TextBox Text="{Binding Customer}"/>
  <Label Content="Town"/><TextBox Text="{Binding Town}"/>
  <Label Content="Quantity"/><TextBox Text="{Binding Quantity}"/>
  <Label Content="Carrier"/><ComboBox Name="Shipper" SelectedItem="{Binding Carrier}"/>
  <CheckBox Content="Express" IsChecked="{Binding Express}"/>
  <Label Content="Priority"/><Slider Maximum="10" Value="{Binding Priority}"/>
  <Label Content="Notes"/><TextBox Name="Remarks" Text="{Binding Notes}"/>
  <TreeView Name="Sites" Height="90"/>
  <Button Name="Save" Content="Save"/><Button Name="Discard" Content="Discard"/>
 </StackPanel>
 <DataGrid Name="Stock" CanUserAddRows="False" ColumnWidth="100">
  <DataGrid.ContextMenu><ContextMenu><MenuItem Name="Reorder" Header="Reorder"/></ContextMenu></DataGrid.ContextMenu>
 </DataGrid>
</DockPanel></Window>
'@
    $window.DataContext = $data
    $Shipper.ItemsSource = $carriers
    $Stock.ItemsSource = $parts.DefaultView
    foreach ($region in $regions.Keys) {
        [void]$Sites.Items.Add([Windows.Controls.TreeViewItem]@{ Header = $region; ItemsSource = [string[]]$regions[$region] })
    }
    function Show-Row([int]$index) { $Stock.ScrollIntoView($Stock.Items[$index]); $Stock.UpdateLayout() }
    function Get-Site { $Sites.SelectedItem }
    function Get-ChosenParts { $Stock.SelectedItems | ForEach-Object { $_['Part'] } | Sort-Object }
    $Csv, $Pdf, $Lines | ForEach-Object { $_.add_Click({ Log "menu $($this.Header -replace '_')" }) }
    $Reorder.add_Click({ Log "reorder $(Get-ChosenParts)" })
    $Save.add_Click({ Save-Order })
    $Discard.add_Click({ Log "discard $([Windows.MessageBox]::Show($window, $question, 'Confirm', 'YesNo'))" })
    Show-WpfWindow $window
    return
}

$form = [Windows.Forms.Form]@{ Text = 'Stockroom'; StartPosition = 'Manual'; Left = 20; Top = 20; Width = 760; Height = 560 }
Add-Control $form DataGridView @{ Name = 'Stock'; Dock = 'Fill'; AllowUserToAddRows = $false; SelectionMode = 'FullRowSelect'; DataSource = $parts }
Add-Control $form FlowLayoutPanel @{ Name = 'Fields'; Dock = 'Left'; Width = 240; FlowDirection = 'TopDown' }
function Add-Field([string]$field, [string]$type, [string]$property, [hashtable]$properties) {
    if ($type -ne 'CheckBox') { Add-Control $Fields Label @{ Text = $field; AutoSize = $true } }
    Add-Control $Fields $type ($properties + @{ Width = 220 })
    $control = $Fields.Controls[$Fields.Controls.Count - 1]
    if ($type -eq 'ComboBox') { $control.Items.AddRange($carriers) }
    [void]$control.DataBindings.Add($property, $order.DefaultView, $field, $true)
}
'Customer', 'Town', 'Quantity' | ForEach-Object { Add-Field $_ TextBox Text @{} }
Add-Field Carrier ComboBox Text @{ Name = 'Shipper'; DropDownStyle = 'DropDownList'; FormattingEnabled = $true }
Add-Field Express CheckBox Checked @{ Text = 'Express' }
Add-Field Priority TrackBar Value @{ Maximum = 10 }
Add-Field Notes TextBox Text @{ Name = 'Remarks' }
Add-Control $Fields TreeView @{ Name = 'Sites'; Width = 220; Height = 80 }
foreach ($region in $regions.Keys) {
    $node = $Sites.Nodes.Add($region)
    $regions[$region] | ForEach-Object { [void]$node.Nodes.Add($_) }
}
'Save', 'Discard' | ForEach-Object { Add-Control $Fields Button @{ Name = $_; Text = $_ } }
Add-Control $form MenuStrip @{ Name = 'Bar' }
Add-Control $form StatusStrip @{ Name = 'Footer' }
$Status = $Footer.Items.Add('Ready')
$file = $Bar.Items.Add('&File')
$export = $file.DropDownItems.Add('&Export')
$file.DropDownItems.Add('&Print').Enabled = $false
$Lines = $Bar.Items.Add('&View').DropDownItems.Add('&Grid lines')
$Lines.CheckOnClick = $true
function Show-Row([int]$index) { $Stock.FirstDisplayedScrollingRowIndex = $index; $Stock.Update() }
function Get-Site { $Sites.SelectedNode.Text }
function Get-ChosenParts { $Stock.SelectedRows | ForEach-Object { $_.Cells[1].Value } | Sort-Object }
$export.DropDownItems.Add('As &CSV'), $export.DropDownItems.Add('As &PDF'), $Lines |
    ForEach-Object { $_.add_Click({ Log "menu $($this.Text -replace '&')" }) }
$Stock.ContextMenuStrip = [Windows.Forms.ContextMenuStrip]::new()
$Stock.ContextMenuStrip.Items.Add('Reorder').add_Click({ Log "reorder $(Get-ChosenParts)" })
$Save.add_Click({ Save-Order })
$Discard.add_Click({ Log "discard $([Windows.Forms.MessageBox]::Show($form, $question, 'Confirm', 'YesNo'))" })
Show-Form $form
